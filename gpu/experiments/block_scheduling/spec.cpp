#include <cmath>

#include "gpu/experiments/shared/spec.h"

namespace wb::block_scheduling {
namespace {

void show(const ExperimentResult& r, Presentation& p) {
  const double blocks = r.number("blocks");
  const double wave = std::max(1.0, r.median("wave"));
  const double waves = std::ceil(blocks / wave);
  Tracks::Group group = blocksOnSms(r, "blocks", say("{} blocks of 1024 threads", asCount(blocks)));
  double busy = 0;
  double end = 1;
  for (Tracks::Bar& bar : group.bars) {
    busy += static_cast<double>(bar.end - bar.start);
    end = std::max(end, static_cast<double>(bar.end));
    bar.kind = waves > 1 && bar.id >= (waves - 1) * wave ? 1 : 0;
  }
  const std::string perWave = p.fact("wave", say("Blocks in a wave"), wave, Unit::Count);
  const std::string count = p.fact("waves", say("Waves"), waves, Unit::Count);
  const std::string tail = p.fact("tail", say("Blocks in the last wave"), blocks - (waves - 1) * wave, Unit::Count);
  const std::string used = p.fact("used", say("Share of places in use"), busy / (wave * end), Unit::Share);
  p.fact("time", say("Kernel"), end, Unit::Time);
  p.headline =
      waves == 1 ? say("All {} blocks fit in one wave of {}, and keep {} of the GPU's places busy", asCount(blocks),
                       perWave, used)
                 : say("{} blocks run in {} waves of {}; the last has {}, and {} of the GPU's places are busy overall",
                       asCount(blocks), count, perWave, tail, used);
  p.picture(
      "sms", say("SMs"),
      {Tracks{say("SM"), Unit::Time, {{say("block"), Ink::Kernel}, {say("last wave"), Ink::Bad}}, {std::move(group)}}});
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::WarpsAndSms,
      .name = phrase("Block scheduling"),
      .question = phrase("Where and when does each block run?"),
      .explanation =
          phrase("Each SM holds as many blocks as its resources allow, and takes a new one when one ends. Equal blocks "
                 "therefore run in waves. A last wave of a few blocks takes as long as a full one, while most of the "
                 "GPU idles: the tail. Every block here noted its own start, end and SM."),
      .guaranteed = phrase("Nothing about the order or the place of blocks. They must be independent."),
      .observed = phrase("That blocks start roughly in the order of their numbers."),
      .parameters = {Parameter::number("blocks", phrase("Blocks"), 850, {100, 264, 265, 528, 850, 5000, 100'000},
                                       {1, 200'000}),
                     Parameter::choice("work", phrase("Work per block"),
                                       {{"even", phrase("equal")}, {"uneven", phrase("uneven")}})},
      .variants = {{"grid", phrase("One kernel")}},
      .present = show,
      .clock = Clock::Stamps,
  };
}

}  // namespace wb::block_scheduling
