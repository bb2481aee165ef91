#pragma once

#include <vector>

#include "gpu/present/picture.h"

namespace wb {

/// Intervals that do not overlap, in order, indexed so that drawing costs by the pixel and not by the interval.
class LaneRow {
 public:
  struct Item {
    Nanoseconds start;
    Nanoseconds end;
    Nanoseconds busyBefore;  ///< The summed length of the items before it.
    std::uint32_t source;    ///< Its span, or its bar.
    Ink ink;
  };

  /// Items come in order of their starts. One that starts before the last has ended is shown from that end on.
  void append(Nanoseconds start, Nanoseconds end, std::uint32_t source, Ink ink);
  [[nodiscard]] const std::vector<Item>& items() const { return items_; }
  [[nodiscard]] Nanoseconds end() const { return items_.empty() ? 0 : items_.back().end; }
  /// The first item from `from` on that ends at or after `time`; the number of items if there is none.
  [[nodiscard]] size_t firstReaching(Nanoseconds time, size_t from = 0) const;

  /// Either one item, or a run of those that are each shorter than `grain`.
  struct Piece {
    Nanoseconds start;
    Nanoseconds end;
    const Item* item;  ///< The item; of a run, its first.
    double density;    ///< The share of a run that its items cover.
    bool folded;
  };
  /// Replaces `pieces` by what lies between two times: at most about two pieces per grain.
  void piecesBetween(Nanoseconds from, Nanoseconds to, double grain, std::vector<Piece>& pieces) const;

 private:
  /// A summary of every kStride-th item, small enough to stay in the cache.
  static constexpr size_t kStride = 32;
  std::vector<Item> items_;
  std::vector<Item> samples_;
};

}  // namespace wb
