#include <cmath>

#include "gpu/experiments/shared/spec.h"

namespace wb::divergence {
namespace {

constexpr size_t kFields = 5;  // Path, start, end, mask in the branch, mask after __syncwarp.

void show(const ExperimentResult& r, Presentation& p) {
  const double paths = r.number("paths");
  const double uniform = gpuTime(r, "uniform");
  Bars times = gpuTimeBars(r, say("Time of the whole kernel"));
  for (size_t i = 0; i < times.bars.size(); ++i) {
    times.bars[i].note =
        p.fact(r.variants[i].key, times.bars[i].label, times.bars[i].value.median / uniform, Unit::Ratio);
  }
  const std::string divergent = formatted(gpuTime(r, "divergent") / uniform, Unit::Ratio);
  const std::string byWarp = formatted(gpuTime(r, "by-warp") / uniform, Unit::Ratio);
  conclude(p, gpuTime(r, "divergent") > 1.3 * gpuTime(r, "by-warp"),
           say("{} paths within a warp take {} as long as one; the same paths on warp borders take {}", paths,
               divergent, byWarp),
           say("{} against {}", divergent, byWarp));

  Tracks tracks{say("Lane"), Unit::Cycles, {}, {}};
  for (const Ink ink : {Ink::First, Ink::Second, Ink::Third, Ink::Fourth}) {
    tracks.kinds.emplace_back(paths > 4 ? say("paths {}, {}, …", tracks.kinds.size(), tracks.kinds.size() + 4)
                                        : say("path {}", tracks.kinds.size()),
                              ink);
  }
  for (const char* variant : {"divergent", "one-sided"}) {
    const std::vector<double>& lanes = r.values(std::string(variant) + ".lanes", kFields * kWarpSize);
    Tracks::Group& group = tracks.groups.emplace_back(Tracks::Group{titleOf(r, variant), kWarpSize, {}});
    for (int lane = 0; lane < kWarpSize; ++lane) {
      const double* seen = &lanes[kFields * lane];
      if (seen[0] >= 0)
        group.bars.push_back(
            {lane, std::llround(seen[1]), std::llround(seen[2]), -1, static_cast<int>(std::llround(seen[0]) % 4)});
    }
  }
  p.picture("lanes", say("Lanes over time"), {tracks, times}, {3, 2});

  const std::vector<double>& lanes = r.values("divergent.lanes");
  Lanes masks{say("__activemask() as measured inside each path"), {}};
  const auto addMask = [&](std::string label, double mask, Ink ink) {
    const auto bits = static_cast<std::uint32_t>(std::llround(mask));
    Lanes::Row& row = masks.rows.emplace_back(Lanes::Row{std::move(label), {}, bits, {}, ink});
    for (unsigned lane = 0; lane < kWarpSize; ++lane) row.values.push_back(std::to_string(bits >> lane & 1U));
  };
  for (size_t path = 0; path < static_cast<size_t>(std::clamp(paths, 1.0, 8.0)); ++path)
    addMask(say("path {}", path), lanes[kFields * path + 3], tracks.kinds[path % 4].second);
  addMask("__syncwarp", lanes[4], Ink::Neutral);
  p.picture("masks", say("Masks"), {masks});
  const std::vector<double>& swept = r.values("sweep.paths");
  p.picture("paths", say("Cost"),
            {Lines{say("Time against paths per warp"),
                   {say("Paths"), Unit::Count},
                   {say("Time"), Unit::Time},
                   {{say("Measured"), swept, r.values("sweep.time", swept.size()), Ink::Kernel}}}});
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
