#include "ui/figure/scene.h"

namespace wb {

const LaneModel& Exhibit::lanesOf(const Panel& panel, LaneMode mode) {
  if (const auto* timeline = std::get_if<Timeline>(&panel))
    return lanes_.try_emplace({&panel, mode}, *timeline, mode).first->second;
  return lanes_.try_emplace({&panel, LaneMode::Streams}, std::get<Tracks>(panel)).first->second;
}

const Explanation* Exhibit::explanationOf(const Timeline::Entry& entry) {
  if (entry.variant->trace.spans.size() > kMostExplainedSpans) return nullptr;
  const auto [found, added] = explanations_.try_emplace(entry.variant);
  if (added) found->second = explain(entry.variant->trace, entry.result->gpu);
  return &found->second;
}

void Exhibit::prepare(LaneMode mode) {
  const Panel& panel = presentation.pictures.front().rows.front().panels.front();
  if (const auto* timeline = std::get_if<Timeline>(&panel)) {
    lanesOf(panel, mode);
    for (const Timeline::Entry& entry : timeline->entries) explanationOf(entry);
  }
}

}  // namespace wb
