#include <cmath>

#include "gpu/experiments/shared/spec.h"

namespace wb::occupancy {
namespace {

void show(const ExperimentResult& r, Presentation& p) {
  const std::vector<double>& sizes = r.values("threads");
  const std::vector<double>& calculated = r.values("calculated", sizes.size());
  const std::vector<double>& observed = r.values("observed", sizes.size());
  const std::vector<double>& bandwidth = r.values("bandwidth", sizes.size());
  const double threads = r.number("threads");
  const auto occupancy = [&](size_t i, double blocks) {
    return blocks * std::ceil(sizes[i] / kWarpSize) * kWarpSize / r.median("threadsPerSm");
  };
  const std::string registers = p.fact("registers", say("Registers per thread"), r.median("registers"), Unit::Count);
  p.fact("shared", say("Shared memory per block"), r.median("shared"), Unit::Bytes);

  Lines::Line promised{say("Calculated"), sizes, {}, Ink::Neutral, Lines::Style::Calculated};
  Lines::Line counted{say("Observed"), sizes, {}, Ink::Kernel, Lines::Style::Points};
  for (size_t i = 0; i < sizes.size(); ++i) {
    promised.y.push_back(occupancy(i, calculated[i]));
    counted.y.push_back(occupancy(i, observed[i]));
  }
  const Lines::Axis blockSize{say("Threads per block"), Unit::Count, true};
  p.picture("occupancy", say("Occupancy and speed"),
            {Lines{say("Resident warps, as a share of the SM's limit"),
                   blockSize,
                   {say("Occupancy"), Unit::Share},
                   {promised, counted}},
             Lines{say("Speed of a latency-bound copy"),
                   blockSize,
                   {say("Bandwidth"), Unit::Bandwidth},
                   {{say("Measured"), sizes, bandwidth, Ink::Kernel}}}});

  const auto i = static_cast<size_t>(std::ranges::find(sizes, threads) - sizes.begin());
  if (i == sizes.size()) {
    p.headline = say("A block of {} threads with {} registers each does not fit on an SM, and cannot be launched",
                     threads, registers);
    return;
  }
  const std::string share = p.fact("occupancy", say("Occupancy"), counted.y[i], Unit::Share);
  const std::string speed = p.fact("bandwidth", say("Bandwidth"), bandwidth[i], Unit::Bandwidth);
  p.fact("calculated", say("Blocks per SM, calculated"), calculated[i], Unit::Count);
  p.fact("observed", say("Blocks per SM, observed"), observed[i], Unit::Count);
  p.headline = say("Blocks of {} threads: {} resident per SM ({} calculated), {} occupancy, {}", threads, observed[i],
                   calculated[i], share, speed);
  p.picture("sms", say("SMs"),
            {Tracks{say("SM"),
                    Unit::Time,
                    {{say("block"), Ink::Kernel}},
                    {blocksOnSms(r, "blocks", say("Two waves of blocks, each held for 50 µs"))}}});
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::WarpsAndSms,
      .name = phrase("Occupancy"),
      .question = phrase("How many blocks fit on an SM, and does it matter?"),
      .explanation = phrase(
          "An SM has a fixed number of warps, blocks, registers and bytes of shared memory, and whichever runs out "
          "first limits its resident blocks. A block takes whole warps, so 48 threads cost as much as 64. While one "
          "warp waits for memory another can run, so a kernel with few loads in flight needs many warps."),
      .guaranteed = phrase("The limits, from which cudaOccupancyMaxActiveBlocksPerMultiprocessor calculates."),
      .observed = phrase("How much occupancy a kernel needs. One with more loads in flight needs less."),
      .parameters =
          {Parameter::number("threads", phrase("Threads per block"), 256, {32, 48, 128, 256, 1024}, {1, 1024}),
           Parameter::choice("registers", phrase("Registers"), {{"few", phrase("few")}, {"many", phrase("many")}}),
           Parameter::number("shared_kib", phrase("Shared memory"), 0, {0, 16, 48}, {0, 227}, Unit::Bytes, 1024)},
      .variants = {{"copy", phrase("Copy")}},
      .present = show,
      .clock = Clock::Stamps,
  };
}

}  // namespace wb::occupancy
