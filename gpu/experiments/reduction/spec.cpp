#include <cmath>

#include "gpu/experiments/shared/spec.h"

namespace wb::reduction {
namespace {

Lanes shuffleSteps(const ExperimentResult& r) {
  constexpr size_t rows = 6;
  const std::vector<double>& values = r.values("shuffleSteps", rows * kWarpSize);
  Lanes lanes{say("One warp's sum with __shfl_down_sync; every value was read from the GPU"),
              {{say("values"), laneTexts(values)}}};
  for (int offset = 16; offset > 0; offset /= 2) {
    Lanes::Row row{say("offset {}", offset), laneTexts(values, lanes.rows.size() * kWarpSize),
                   (1U << static_cast<unsigned>(offset)) - 1, std::vector(kWarpSize, -1)};
    for (int lane = 0; lane < offset; ++lane) row.sources[lane] = lane + offset;
    lanes.rows.push_back(std::move(row));
  }
  return lanes;
}

Table sumsOf(const ExperimentResult& r, double exact) {
  Table sums{say("The exact sum is {}", formatted(exact, Unit::Count)), {say("Version"), say("Sum"), say("Error")}};
  for (const std::string key : {"cpu", "atomics", "trees", "static", "tuned", "cub"}) {
    if (key == "atomics" && r.findVariant(key) == nullptr) continue;  // Maxwell has none for doubles.
    const double sum = r.median(key + ".sum");
    const double percent = 100 * std::abs(sum - exact) / exact;
    const std::string label = key == "trees"    ? say("Trees, then a loop")
                              : key == "static" ? say("Trees, then a tree")
                                                : titleOf(r, key);
    sums.rows.push_back({{label, asCount(sum), percent < 0.001 ? "< 0.001%" : formatted(percent, Unit::Number) + "%"},
                         percent >= 0.05 ? Ink::Bad : Ink::Good});
  }
  return sums;
}

Verdict show(const ExperimentResult& r, Presentation& p) {
  const double exact = r.median("count") * 1.23;
  addTimeFacts(r, p);
  const double cpu = totalTime(r, "cpu");
  const double tuned = totalTime(r, "tuned");
  const std::string gain = p.fact("gain", say("Tuned against the CPU, end to end"), cpu / tuned, Unit::Ratio);
  p.fact("exact", say("Exact sum"), exact, Unit::Count);
  p.fact("serial-sum", say("The CPU's sum"), r.median("cpu.sum"), Unit::Count);
  p.fact("tree-sum", say("Loop over 128-wide trees"), r.median("trees.sum"), Unit::Count);

  Bars times = totalTimeBars(r, say("Time to add {} values, end to end", asCount(r.median("count"))));
  times.logarithmic = true;
  p.picture("ladder", say("Ladder"), {times, sumsOf(r, exact)}, {3, 2});
  const Lanes shuffles = shuffleSteps(r);
  p.picture("shuffles", say("Shuffles"), {shuffles}).headline =
      say("Five shuffles leave the sum of 32 values, {}, in lane 0", shuffles.rows.back().values.front());
  addTimesPicture(r, p, "tuned", "cub");
  addTimeline(r, p, {"global", "static", "shuffles", "tuned", "cub"});
  return conclude(cpu > tuned,
                  say("End to end, the tuned kernel takes {} (CUB: {}), and is {} as fast as a CPU loop", asTime(tuned),
                      asTime(totalTime(r, "cub")), gain),
                  say("end to end, the tuned kernel takes {}, or {} as long as a CPU loop", asTime(tuned),
                      formatted(tuned / cpu, Unit::Ratio)));
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::Memory,
      .name = phrase("Reduction"),
      .question = phrase("What is the fastest way to add up an array?"),
      .explanation = phrase("Atomics on one address take turns. A tree in each block of 128 leaves few sums for a "
                            "second launch. Shared memory and shuffles make that tree cheaper, but starting so many "
                            "tiny blocks is itself a limit. The large step is to let each thread add many values "
                            "first, until only memory is. Trees are also more accurate: a float "
                            "sum that has grown large cannot take in a small term any more."),
      .guaranteed = phrase("Floating-point addition rounds, so its result depends on the order."),
      .observed = phrase("All of these speeds. The CPU loop is one thread, timed once. End to end is from the first "
                         "call until the GPU is idle, with the data already on the GPU and the sum left there."),
      .parameters = {Parameter::number("count", phrase("Values of 1.23"), 25'000'000,
                                       {1000, 1'000'003, 25'000'000, 100'000'000}, {1, 200'000'000}),
                     Parameter::choice("type", phrase("Type"), {{"float"}, {"double"}})},
      .variants = {{"cpu", phrase("CPU loop")},
                   {"atomics", phrase("Atomics")},
                   {"global", phrase("Tree in global memory")},
                   {"static", phrase("Static shared memory")},
                   {"dynamic", phrase("Dynamic shared memory")},
                   {"shuffles", phrase("Shuffles")},
                   {"groups", phrase("Cooperative groups")},
                   {"tuned", phrase("Tuned")},
                   {"cub", "CUB"}},
      .present = show,
  };
}

}  // namespace wb::reduction
