#include "gpu/experiments/shared/spec.h"

namespace wb::copy_bandwidth {
namespace {

void show(const ExperimentResult& r, Presentation& p) {
  const std::vector<double>& sizes = r.values("bytes");
  const auto rates = [&](const char* key) -> const std::vector<double>& { return r.values(key, sizes.size()); };
  const std::string pinned = p.fact("pinned", say("Pinned upload"), rates("pinnedUp").back(), Unit::Bandwidth);
  p.fact("download", say("Pinned download"), rates("pinnedDown").back(), Unit::Bandwidth);
  const std::string both = p.fact("both", say("Both directions at once"), rates("both").back(), Unit::Bandwidth);
  const std::string pageable = p.fact("pageable", say("Pageable upload"), rates("pageableUp").back(), Unit::Bandwidth);
  p.fact("small", say("Pinned upload of 4 KiB"), rates("pinnedUp").front(), Unit::Bandwidth);
  conclude(p, rates("pinnedUp").back() > 1.1 * rates("pageableUp").back(),
           say("Pinned memory uploads at {}, pageable at {}; both directions together move {}", pinned, pageable, both),
           say("{} against {}", pinned, pageable));
  p.picture("bandwidth", say("Bandwidth"),
            {Lines{say("Bandwidth against size"),
                   {say("Size of one copy"), Unit::Bytes, true},
                   {say("Bandwidth"), Unit::Bandwidth},
                   {{say("Both directions at once"), sizes, rates("both"), Ink::Kernel},
                    {say("Pinned upload"), sizes, rates("pinnedUp"), Ink::Upload},
                    {say("Pinned download"), sizes, rates("pinnedDown"), Ink::Download},
                    {say("Pageable upload"), sizes, rates("pageableUp"), Ink::Neutral},
                    {say("Pageable download"), sizes, rates("pageableDown"), Ink::DeviceCopy}}}});
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::HostAndDevice,
      .name = phrase("Copy bandwidth"),
      .question = phrase("How fast is a copy?"),
      .explanation = phrase("Every copy has a fixed cost of several microseconds, so small ones never reach the speed "
                            "of the bus. Pageable memory adds a copy by the CPU. The bus has separate wires for each "
                            "direction, and two copy engines can use both at once."),
      .observed = phrase("All of these rates. They depend on the bus, the CPU and the host's memory."),
      .parameters = {Parameter::number("size_mib", phrase("Size on the timeline"), 256, {4, 64, 256}, {1, 256},
                                       Unit::Bytes, kMiB)},
      .variants = {{"upload", phrase("Pinned upload")},
                   {"download", phrase("Pinned download")},
                   {"both", phrase("Both directions at once")}},
      .present = show,
  };
}

}  // namespace wb::copy_bandwidth
