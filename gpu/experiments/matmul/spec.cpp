#include "gpu/experiments/shared/spec.h"

namespace wb::matmul {
namespace {

void show(const ExperimentResult& r, Presentation& p) {
  constexpr double naiveIntensity = 2.0 / 8;  // One multiply-add for two 4-byte loads.
  constexpr double tiledIntensity = 32 * naiveIntensity;
  const double n = r.number("n");
  const double naive = 2 * n * n * n / gpuTime(r, "naive");
  const double tiled = 2 * n * n * n / gpuTime(r, "tiled");
  const double peak = r.median("peakFlops");
  const double bandwidth = r.median("peakBandwidth");
  const std::string naiveText = p.fact("naive", titleOf(r, "naive"), naive, Unit::Flops);
  const std::string tiledText = p.fact("tiled", titleOf(r, "tiled"), tiled, Unit::Flops);
  p.fact("peak", say("Measured float peak"), peak, Unit::Flops);
  p.fact("bandwidth", say("Measured memory bandwidth"), bandwidth, Unit::Bandwidth);
  conclude(p, tiled > 1.1 * naive,
           say("Tiling makes the product {} as fast: {}, which is {} of this GPU's measured peak",
               p.fact("speedup", say("Speed-up"), tiled / naive, Unit::Ratio), tiledText,
               formatted(tiled / peak, Unit::Share)),
           say("{} against {}", tiledText, naiveText));
  p.picture("roofline", say("Roofline"),
            {Lines{say("Caches let the naive kernel rise above the roof that DRAM alone would set"),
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
  p.below({rateBars(r, say("Speed"), 2 * n * n * n, Unit::Flops)}, 0.45);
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
