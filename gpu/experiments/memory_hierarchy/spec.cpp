#include "gpu/experiments/shared/spec.h"

namespace wb::memory_hierarchy {
namespace {

void show(const ExperimentResult& r, Presentation& p) {
  Bars bars{say("One step of a dependent chain"), Unit::Cycles};
  for (const Variant& variant : r.variants) {
    p.fact(variant.key, titleOf(r, variant.key), r.median(variant.key), Unit::Cycles);
    bars.bars.push_back({titleOf(r, variant.key), spreadOf(r.values(variant.key))});
  }
  const auto cycles = [&](const char* level) { return formatted(r.median(level), Unit::Cycles); };
  conclude(
      p, r.median("dram") > 1.2 * r.median("l2") && r.median("l2") > r.median("l1"),
      say("A load takes {} from L1, {} from L2 and {} from global memory", cycles("l1"), cycles("l2"), cycles("dram")),
      say("{} against {}", cycles("dram"), cycles("l2")));
  const std::vector<double>& sizes = r.values("workingSet");
  p.picture("latency", say("Latency"),
            {bars, Lines{say("Global loads; this GPU's L2 holds {}", asBytes(r.median("l2Bytes"))),
                         {say("Working set"), Unit::Bytes, true},
                         {say("Cycles per load"), Unit::Count},
                         {{say("Measured"), sizes, r.values("latency", sizes.size()), Ink::Kernel}}}});
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::Memory,
      .name = phrase("Memory hierarchy"),
      .question = phrase("How far away is each kind of memory?"),
      .explanation =
          phrase("One thread follows a chain in which each load gives the address of the next, so the time per step is "
                 "the latency, plus a few cycles to form the address. The same global load is answered by L1, L2 or "
                 "DRAM, depending on how much memory the chain covers: each step in the curve is a cache running out."),
      .observed = phrase("All of these latencies. For registers, a step is one multiply-add."),
      .parameters = {Parameter::choice("stride", phrase("Distance between nodes"),
                                       {{"128", "128 B"}, {"256", "256 B"}, {"512", "512 B"}})},
      .variants = {{"register", phrase("Register")},
                   {"shared", phrase("Shared memory")},
                   {"constant", phrase("Constant memory")},
                   {"l1", phrase("L1 cache")},
                   {"l2", phrase("L2 cache")},
                   {"dram", phrase("Global memory")}},
      .present = show,
      .clock = Clock::Stamps,
  };
}

}  // namespace wb::memory_hierarchy
