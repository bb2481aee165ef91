#include <bit>

#include "gpu/experiments/divergence/records.h"
#include "gpu/experiments/shared/spec.h"

namespace wb::divergence {
namespace {

constexpr std::array kPathInks{Ink::First, Ink::Second, Ink::Third, Ink::Fourth};

std::vector<Sighting> lanesOf(const ExperimentResult& r, const std::string& variant) {
  return recordsOf<Sighting>(r, variant + ".lanes", kWarpSize);
}

Tracks turnsOf(const ExperimentResult& r) {
  Tracks tracks{say("Lane"), Unit::Cycles, {}, {}};
  for (const Ink ink : kPathInks) {
    tracks.kinds.emplace_back(r.number("paths") > 4
                                  ? say("paths {}, {}, …", tracks.kinds.size(), tracks.kinds.size() + 4)
                                  : say("path {}", tracks.kinds.size()),
                              ink);
  }
  for (const char* variant : {"divergent", "one-sided"}) {
    const std::vector<Sighting> lanes = lanesOf(r, variant);
    Tracks::Group& group = tracks.groups.emplace_back(Tracks::Group{titleOf(r, variant), kWarpSize, {}});
    for (int lane = 0; lane < kWarpSize; ++lane) {
      const Sighting& seen = lanes[lane];
      if (seen.path >= 0) group.bars.push_back({lane, seen.start, seen.end, -1, seen.path % 4});
    }
  }
  return tracks;
}

void addMasks(const ExperimentResult& r, Presentation& p) {
  const std::vector<Sighting> lanes = lanesOf(r, "divergent");
  Lanes masks{say("__activemask() as measured inside each path"), {}};
  const auto addMask = [&](std::string label, std::uint32_t bits, Ink ink) {
    Lanes::Row& row = masks.rows.emplace_back(Lanes::Row{std::move(label), {}, bits, {}, ink});
    for (unsigned lane = 0; lane < kWarpSize; ++lane) row.values.push_back(std::to_string(bits >> lane & 1U));
  };
  // Lane n is the first to take path n.
  for (size_t path = 0; path < static_cast<size_t>(std::clamp(r.number("paths"), 1.0, 8.0)); ++path)
    addMask(say("path {}", path), lanes[path].mask, kPathInks.at(path % 4));
  addMask("__syncwarp", lanes.front().maskAfter, Ink::Neutral);
  p.picture("masks", say("Masks"), {masks}).headline =
      say("Active lanes: {} of 32 inside path 0, and {} after __syncwarp", std::popcount(lanes.front().mask),
          std::popcount(lanes.front().maskAfter));
}

Verdict show(const ExperimentResult& r, Presentation& p) {
  const double uniform = gpuTime(r, "uniform");
  Bars times = gpuTimeBars(r, say("Time of the whole kernel"));
  for (size_t i = 0; i < times.bars.size(); ++i) {
    times.bars[i].note =
        p.fact(r.variants[i].key, times.bars[i].label, times.bars[i].value.median / uniform, Unit::Ratio);
  }
  p.picture("lanes", say("Lanes over time"), {turnsOf(r), times}, {3, 2});
  addMasks(r, p);
  const std::vector<Cost> costs = recordsOf<Cost>(r, "sweep");
  p.picture("paths", say("Cost"),
            {Lines{say("Time against paths per warp"),
                   {say("Paths"), Unit::Count},
                   {say("Time"), Unit::Time},
                   {{say("Measured"), fieldOf(costs, &Cost::paths), fieldOf(costs, &Cost::time), Ink::Kernel}}}})
      .headline = say("{} paths within a warp take {} as long as one", costs.back().paths,
                      formatted(costs.back().time / costs.front().time, Unit::Ratio));

  const std::string divergent = formatted(gpuTime(r, "divergent") / uniform, Unit::Ratio);
  const std::string byWarp = formatted(gpuTime(r, "by-warp") / uniform, Unit::Ratio);
  return conclude(gpuTime(r, "divergent") > 1.3 * gpuTime(r, "by-warp"),
                  say("{} paths within a warp take {} as long as one; the same paths on warp borders take {}",
                      r.number("paths"), divergent, byWarp),
                  say("{} against {}", divergent, byWarp));
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::WarpsAndSms,
      .name = phrase("Divergence"),
      .question = phrase("What does a branch cost inside a warp?"),
      .explanation =
          phrase("A warp issues one instruction at a time. When its lanes take different paths, the warp runs each "
                 "path in turn with the other lanes masked off, and the times add up. A side with no code adds "
                 "nothing, though its lanes sit idle. A branch that follows warp borders splits no warp, and is free."),
      .guaranteed =
          phrase("Different warps never hold each other's branches up. Since Volta, lanes need not rejoin after a "
                 "branch. __syncwarp makes them wait for each other, but does not keep them in step."),
      .observed = phrase("The order in which the paths take their turns, and that the lanes run together afterwards."),
      .parameters = {Parameter::number("paths", phrase("Paths"), 4, {2, 4, 8, 16, 32}, {2, 32})},
      .variants = {{"uniform", phrase("No branch")},
                   {"divergent", phrase("Paths by lane")},
                   {"one-sided", phrase("Only path 0 has code")},
                   {"by-warp", phrase("Paths by warp")}},
      .present = show,
      .clock = Clock::Stamps,
  };
}

}  // namespace wb::divergence
