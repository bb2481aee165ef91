#pragma once

#include <algorithm>
#include <vector>

#include "gpu/model/trace.h"

namespace wb {

/// What two intervals share; it has no length if they do not meet.
inline Interval shared(Interval a, Interval b) {
  const Nanoseconds start = std::max(a.start, b.start);
  return {start, std::max(start, std::min(a.end, b.end))};
}
/// With a margin on both sides, as far as it lies between 0 and `end`.
inline Interval padded(Interval inner, Nanoseconds margin, Nanoseconds end) {
  return shared({inner.start - margin, inner.end + margin}, {0, end});
}
inline Interval timesOf(const Span& span) { return {span.start, span.end}; }

/// A union of intervals, which are added in order of their starts.
class Coverage {
 public:
  void add(Interval next) {
    if (next.length() <= 0) return;
    if (intervals_.empty() || intervals_.back().end < next.start) {
      before_.push_back(total());
      intervals_.push_back(next);
    }
    intervals_.back().end = std::max(intervals_.back().end, next.end);
  }
  /// Ascending and disjoint.
  [[nodiscard]] const std::vector<Interval>& intervals() const { return intervals_; }
  [[nodiscard]] Nanoseconds total() const {
    return intervals_.empty() ? 0 : before_.back() + intervals_.back().length();
  }
  [[nodiscard]] Nanoseconds within(Interval part) const { return upTo(part.end) - upTo(part.start); }

 private:
  [[nodiscard]] Nanoseconds upTo(Nanoseconds time) const {
    const auto at = std::ranges::lower_bound(intervals_, time, {}, &Interval::end);
    if (at == intervals_.end()) return total();
    return before_[at - intervals_.begin()] + std::max<Nanoseconds>(0, time - at->start);
  }

  std::vector<Interval> intervals_;
  std::vector<Nanoseconds> before_;  ///< The summed length of those before each.
};

}  // namespace wb
