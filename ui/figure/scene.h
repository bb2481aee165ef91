#pragma once

#include "gpu/analysis/causes.h"
#include "gpu/present/presentation.h"
#include "ui/figure/theme.h"
#include "ui/figure/timeline/lane_model.h"

namespace wb {

/// A presentation, with the indexes and causes that are worked out on demand for drawing it. Not thread-safe:
/// a worker may prepare one and then hand it over.
class Exhibit {
 public:
  /// Beyond this, causes would take more memory than the trace itself.
  static constexpr size_t kMostExplainedSpans = 2'000'000;

  explicit Exhibit(Presentation shown) : presentation(std::move(shown)) {}
  /// `panel` is a Timeline or Tracks of this presentation.
  const LaneModel& lanesOf(const Panel& panel, LaneMode mode);
  /// Null for a trace that is too large.
  const Explanation* explanationOf(const Timeline::Entry& entry);
  /// Does ahead of time what showing and clicking the first picture needs.
  void prepare(LaneMode mode);

  const Presentation presentation;

 private:
  std::map<std::pair<const Panel*, LaneMode>, LaneModel> lanes_;
  std::map<const Variant*, Explanation> explanations_;
};

/// All that decides what a figure shows, on screen and in a file.
struct Scene {
  std::shared_ptr<Exhibit> exhibit;
  size_t picture = 0;
  const Theme* theme = &Theme::light();
  ViewOptions options{};
  std::optional<Interval> range{};  ///< Of the time axis; unset for all of it.
  int stage = 0;                    ///< See Diagram::stage.
  bool confined = false;            ///< Name nothing that lies outside `range`. Exports set this.

  [[nodiscard]] Interval namedRange() const { return confined ? range.value_or(kWholeRun) : kWholeRun; }
};

/// A span, or a measured bar, in a picture's lanes.
struct Pick {
  size_t group = 0;
  size_t lane = 0;
  size_t row = 0;
  size_t item = 0;

  bool operator==(const Pick&) const = default;
};

}  // namespace wb
