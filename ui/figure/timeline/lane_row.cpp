#include "ui/figure/timeline/lane_row.h"

#include <algorithm>
#include <cmath>

namespace wb {
namespace {

/// The first index from `from` on whose item ends at or after `time`. Doubling steps suit answers that are near.
size_t gallop(const std::vector<LaneRow::Item>& items, size_t from, Nanoseconds time) {
  size_t step = 1;
  while (from + step < items.size() && items[from + step].end < time) {
    from += step;
    step *= 2;
  }
  const auto first = items.begin() + static_cast<std::ptrdiff_t>(std::min(from, items.size()));
  const auto last = items.begin() + static_cast<std::ptrdiff_t>(std::min(from + step, items.size()));
  return std::ranges::lower_bound(first, last, time, {}, &LaneRow::Item::end) - items.begin();
}

}  // namespace

void LaneRow::append(Nanoseconds start, Nanoseconds end, std::uint32_t source, Ink ink) {
  const Nanoseconds busy = items_.empty() ? 0 : items_.back().busyBefore + items_.back().end - items_.back().start;
  start = items_.empty() ? start : std::max(start, items_.back().end);
  items_.push_back({start, std::max(start, end), busy, source, ink});
  if (items_.size() % kStride == 1) samples_.push_back(items_.back());
}

size_t LaneRow::firstReaching(Nanoseconds time, size_t from) const {
  const size_t sample = gallop(samples_, from / kStride, time);
  return gallop(items_, std::max(from, sample == 0 ? 0 : (sample - 1) * kStride), time);
}

void LaneRow::piecesBetween(Nanoseconds from, Nanoseconds to, double grain, std::vector<Piece>& pieces) const {
  pieces.clear();
  const Nanoseconds step = std::max<Nanoseconds>(1, std::llround(grain));
  size_t next = firstReaching(from);
  const Item* item = next < items_.size() ? &items_[next] : nullptr;
  while (item != nullptr && item->start <= to) {
    if (item->end - item->start >= step) {
      pieces.push_back({item->start, item->end, item, 1, false});
      item = ++next < items_.size() ? &items_[next] : nullptr;
      continue;
    }
    // Runs end on multiples of the grain, so that they do not shimmer while the view is panned.
    const Nanoseconds limit = (item->end / step + 1) * step;
    const size_t sample = gallop(samples_, next / kStride, limit);
    const size_t crowded = sample * kStride - std::min(next, sample * kStride);
    const bool samplesSuffice =
        crowded > 2 * kStride && sample < samples_.size() && samples_[sample].end < limit + step / 2;
    // In a crowd, the next sample is less than half a grain away: stopping there spares a cache miss per pixel.
    const size_t after = samplesSuffice ? sample * kStride : firstReaching(limit, next + 1);
    const Item* following = samplesSuffice ? &samples_[sample] : after < items_.size() ? &items_[after] : nullptr;
    const Item& last = samplesSuffice ? *following : items_[after - 1];
    const Nanoseconds end = samplesSuffice ? last.start : last.end;
    const Nanoseconds busy = last.busyBefore + (end - last.start) - item->busyBefore;
    pieces.push_back({item->start, end, item,
                      static_cast<double>(busy) / static_cast<double>(std::max(step, end - item->start)), true});
    next = after;
    item = following;
  }
}

}  // namespace wb
