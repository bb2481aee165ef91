#include "gpu/experiments/shared/spec.h"

namespace wb::transpose {
namespace {

WarpAccess strided(std::int64_t stride) {
  WarpAccess access;
  for (int lane = 0; lane < kWarpSize; ++lane) access.indices[lane] = lane * stride;
  return access;
}

/// One picture for each rung of the ladder: its addresses, and what they cost.
void addRungs(const ExperimentResult& r, Presentation& p, double n, double bytes) {
  const WarpAccess row = strided(1);
  const WarpAccess column = strided(static_cast<std::int64_t>(n));
  const size_t sectors = sectorsOf(column).sectors.size();
  const auto speed = [&](std::string_view variant) { return formatted(bytes / gpuTime(r, variant), Unit::Bandwidth); };
  const auto cost = [&](const std::vector<std::string_view>& variants) {
    p.below({rateBars(r, say("Measured bandwidth"), bytes, Unit::Bandwidth, variants)}, 0.45);
  };
  p.picture("reads", say("Coalesced reads"),
            {Sectors{say("Read: along a row"), row}, Sectors{say("Write: down a column"), column}})
      .headline = say("A warp reads 4 sectors and writes {}: {}, where a copy reaches {}", sectors,
                      speed("read-coalesced"), speed("copy"));
  cost({"read-coalesced", "copy"});
  p.picture("writes", say("Coalesced writes"),
            {Sectors{say("Read: down a column"), column}, Sectors{say("Write: along a row"), row}})
      .headline = say("A warp reads {} sectors and writes 4: {}, where a copy reaches {}", sectors,
                      speed("write-coalesced"), speed("copy"));
  cost({"write-coalesced", "ldg", "copy"});
  for (const auto& [key, pitch] : {std::pair{"tile32", 32}, {"tile33", 33}, {"tuned", 33}}) {
    const bool tuned = key == std::string_view("tuned");
    p.picture(key, titleOf(r, key),
              {Sectors{say("Read and write: along a row"), row},
               Banks{tuned ? say("A column of the padded tile") : say("A column of the tile, {} words apart", pitch),
                     strided(pitch)}},
              {2, 3})
        .headline = tuned ? say("With more loads in flight: {}, where a copy reaches {}", speed(key), speed("copy"))
                          : say("Both sides are coalesced; passes for a column of the tile: {}. Measured: {}",
                                scheduleBanks(strided(pitch)).passes, speed(key));
    cost({key, "copy"});
  }
}

Verdict show(const ExperimentResult& r, Presentation& p) {
  const double n = std::clamp(r.median("n"), 1.0, 1e6);
  const double bytes = 2 * n * n * sizeof(float);
  // Each version is one piece of GPU work, so its GPU time is its busy time.
  const auto rate = [&](std::string_view variant) { return bytes / gpuTime(r, variant); };
  Bars ladder =
      rateBars(r, say("{0} × {0} floats, bytes read and written while the GPU is busy", n), bytes, Unit::Bandwidth);
  for (size_t i = 0; i < ladder.bars.size(); ++i) {
    const std::string& key = r.variants[i].key;
    p.fact(key, ladder.bars[i].label, rate(key), Unit::Bandwidth);
    ladder.bars[i].note = formatted(rate(key) / rate("copy"), Unit::Share);
    if (key == "copy") ladder.bars[i].ink = Ink::DeviceCopy;
  }
  const std::string gain =
      p.fact("gain", say("Tuned against the first version"), rate("tuned") / rate("read-coalesced"), Unit::Ratio);
  const std::string ceiling =
      p.fact("ceiling", say("Tuned against a copy, GPU busy"), rate("tuned") / rate("copy"), Unit::Share);
  p.fact("ceiling-end-to-end", say("Tuned against a copy, end to end"), totalTime(r, "copy") / totalTime(r, "tuned"),
         Unit::Share);
  const std::string padding =
      p.fact("padding", say("Gain from padding the tile"), rate("tile33") / rate("tile32"), Unit::Ratio);
  p.picture("ladder", say("Ladder"), {ladder});
  addRungs(r, p, n, bytes);
  addTimesPicture(r, p, "tuned", "copy");
  return conclude(rate("tuned") > 1.5 * rate("read-coalesced") && rate("tile33") > 1.1 * rate("tile32"),
                  say("The tuned transpose is {} as fast as the first, and reaches {} of a plain copy", gain, ceiling),
                  say("the tuned transpose is {} as fast as the first, and the padded tile {} as fast as the plain one",
                      gain, padding));
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::Memory,
      .name = phrase("Transpose"),
      .question = phrase("Can a transpose be as fast as a copy?"),
      .explanation = phrase("A transpose reads rows and writes columns, so one side is always scattered; scattered "
                            "writes usually cost the more. A tile in shared memory makes both sides "
                            "coalesced, but reading its columns hits one bank 32 times. One word of padding removes "
                            "that. Larger tiles with more loads in flight close most of the remaining gap."),
      .observed =
          phrase("All of these speeds. __ldg changes little, because the cache that it asks for is in use anyway."),
      .parameters = {Parameter::number("n", phrase("Rows and columns"), 8192, {128, 1000, 4099, 8192, 16384},
                                       {1, 32768})},
      .variants = {{"read-coalesced", phrase("Coalesced reads")},
                   {"write-coalesced", phrase("Coalesced writes")},
                   {"ldg", phrase("Coalesced writes, __ldg")},
                   {"tile32", "tile[32][32]"},
                   {"tile33", "tile[32][33]"},
                   {"tuned", phrase("Tuned")},
                   {"copy", phrase("Plain copy")}},
      .present = show,
  };
}

}  // namespace wb::transpose
