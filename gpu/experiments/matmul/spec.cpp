#include "gpu/experiments/shared/spec.h"

namespace wb::matmul {
namespace {

Verdict show(const ExperimentResult& r, Presentation& p) {
  constexpr double naiveIntensity = 2.0 / 8;  // One multiply-add for two 4-byte loads.
  constexpr double tiledIntensity = 32 * naiveIntensity;
  const double n = r.number("n");
  // Events time the roofs. Version 0.2 had only another clock for the kernels, which gives no share of the peak.
  const bool oneClock = r.series.contains("tiled.byEvents");
  const auto speed = [&](const std::string& variant) {
    return 2 * n * n * n / (oneClock ? r.median(variant + ".byEvents") : gpuTime(r, variant));
  };
  const double naive = speed("naive");
  const double tiled = speed("tiled");
  const double peak = r.median("peakFlops");
  const double bandwidth = r.median("peakBandwidth");
  const std::string naiveText = p.fact("naive", titleOf(r, "naive"), naive, Unit::Flops);
  const std::string tiledText = p.fact("tiled", titleOf(r, "tiled"), tiled, Unit::Flops);
  p.fact("peak", say("Measured float peak"), peak, Unit::Flops);
  p.fact("bandwidth", say("Measured memory bandwidth"), bandwidth, Unit::Bandwidth);
  p.picture("roofline", say("Roofline"),
            {Lines{naive > naiveIntensity * bandwidth
                       ? say("Caches let the naive kernel rise above the roof that DRAM alone would set")
                       : say("The roof is what DRAM and the float units allow"),
                   {say("Operations per byte of global loads"), Unit::Number, true},
                   {say("Speed"), Unit::Flops, true},
                   {{say("Roof from measured peaks"),
                     {0.125, peak / bandwidth, 128},
                     {0.125 * bandwidth, peak, peak},
                     Ink::Neutral,
                     Lines::Style::Calculated},
                    {titleOf(r, "naive"), {naiveIntensity}, {naive}, Ink::Second, Lines::Style::Points},
                    {titleOf(r, "tiled"), {tiledIntensity}, {tiled}, Ink::First, Lines::Style::Points}}}});
  WarpAccess row;
  for (int lane = 0; lane < kWarpSize; ++lane) row.indices[lane] = lane;
  p.picture("loads", say("Loads"),
            {Sectors{say("Naive: a[row][k], from global memory at every step"), WarpAccess{}},
             Banks{say("Tiled: tileB[k][x], from shared memory"), row}});
  p.pictures.back().headline = say(
      "Loading from global memory at every step reaches {}; from a tile in shared memory, {}", naiveText, tiledText);
  p.below(
      {Bars{say("Speed"), Unit::Flops, {{titleOf(r, "naive"), exactly(naive)}, {titleOf(r, "tiled"), exactly(tiled)}}}},
      0.45);
  const std::string gain = p.fact("speedup", say("Speed-up"), tiled / naive, Unit::Ratio);
  return conclude(tiled > 1.1 * naive,
                  oneClock ? say("Tiling makes the product {} as fast: {}, which is {} of this GPU's measured peak",
                                 gain, tiledText, formatted(tiled / peak, Unit::Share))
                           : say("Tiling makes the product {} as fast: {}", gain, tiledText),
                  say("{} against {}", tiledText, naiveText));
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::Memory,
      .name = phrase("Matrix product"),
      .question = phrase("What limits a matrix multiplication?"),
      .explanation = phrase("A roofline shows the most that a kernel can reach for its operations per byte: memory "
                            "limits it on the left, arithmetic on the right. The naive kernel loads two values for "
                            "every multiply-add. With tiles each value is loaded once per block and used 32 times. "
                            "Then shared-memory loads are the limit; libraries also keep tiles in registers."),
      .observed = phrase("Both roofs, which were measured in the same run, and both speeds."),
      .parameters = {Parameter::number("n", phrase("Rows and columns"), 2048, {256, 1000, 2048}, {1, 4096})},
      .variants = {{"naive", phrase("Naive")}, {"tiled", phrase("Tiled")}},
      .present = show,
      .clock = Clock::Stamps,
  };
}

}  // namespace wb::matmul
