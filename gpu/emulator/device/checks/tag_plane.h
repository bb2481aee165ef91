#pragma once

#include <algorithm>
#include <optional>

#include "gpu/emulator/device/checks/region.h"

namespace wb::emulator {

/// One plane of an array's tags. In global memory each group of 32 cells also has a summary, kept before the plane in
/// reverse order. A summary is stale, if all its cells are; or lane 0's tag, if the 32 lanes of one access hold them in
/// order; or else says to look at the cells. The commonest kernels so never touch the cells' pages.
class TagPlane {
 public:
  TagPlane(const Region& region, int plane, std::uint32_t lowestLive)
      : cells_(region.races.plane(plane)), lowestLive_(lowestLive), summarised_(region.space == AccessSpace::Global) {}

  [[nodiscard]] std::uint32_t at(std::uint64_t cell) const {
    if (!summarised_) return cells_[cell];
    const std::uint32_t summary = summaryOf(cell);
    if (summary == seeCells()) return cells_[cell];
    return summary < lowestLive_ ? 0 : summary + static_cast<std::uint32_t>(cell % kLanes);
  }
  /// Gives up the group's summary, so that the cell can be changed.
  [[nodiscard]] std::uint32_t& open(std::uint64_t cell) const {
    if (summarised_) {
      const std::uint32_t summary = summaryOf(cell);
      if (summary != seeCells()) {
        if (summary >= lowestLive_) fill(cell - cell % kLanes, kLanes, summary);
        summaryOf(cell) = seeCells();
      }
    }
    return cells_[cell];
  }

  /// For up to 32 neighbouring cells: 0 if all are stale, the first tag if neighbouring lanes of one access hold them,
  /// and otherwise nothing.
  [[nodiscard]] std::optional<std::uint32_t> runAt(std::uint64_t cell, std::uint32_t count) const {
    if (summarised_) {
      const std::uint32_t summary = summaryOf(cell);
      if (summary < lowestLive_ && summaryOf(cell + count - 1) < lowestLive_) return 0;
      if (summary != seeCells() && cell % kLanes + count <= kLanes) return at(cell);
    }
    const std::uint32_t* tags = openRun(cell, count);
    return count == kLanes ? runIn(tags, std::integral_constant<std::uint32_t, kLanes>()) : runIn(tags, count);
  }
  void setRun(std::uint64_t cell, std::uint32_t count, std::uint32_t first) const {
    if (summarised_ && count == kLanes && cell % kLanes == 0 && summaryOf(cell) != seeCells()) {
      summaryOf(cell) = first;
    } else if (openRun(cell, count); count == kLanes) {
      fill(cell, kLanes, first);
    } else {
      fill(cell, count, first);
    }
  }

 private:
  [[nodiscard]] std::uint32_t& summaryOf(std::uint64_t cell) const { return *(cells_ - 1 - cell / kLanes); }
  /// Live, and no lane 0's.
  [[nodiscard]] std::uint32_t seeCells() const { return lowestLive_ + 1; }

  const std::uint32_t* openRun(std::uint64_t cell, std::uint32_t count) const {
    return std::min(&open(cell), &open(cell + count - 1));
  }
  void fill(std::uint64_t cell, std::uint32_t count, std::uint32_t first) const {
    std::uint32_t* tags = cells_ + cell;
    for (std::uint32_t index = 0; index < count; ++index) tags[index] = first + index;
  }
  template <typename Count>
  std::optional<std::uint32_t> runIn(const std::uint32_t* tags, Count count) const {
    const std::uint32_t first = tags[0];
    std::uint32_t highest = 0;
    std::uint32_t strays = 0;
    for (std::uint32_t index = 0; index < count; ++index) {
      highest = std::max(highest, tags[index]);
      strays |= tags[index] ^ (first + index);
    }
    if (highest < lowestLive_) return 0;
    return strays == 0 && first / kLanes == highest / kLanes ? std::optional(first) : std::nullopt;
  }

  std::uint32_t* cells_;
  std::uint32_t lowestLive_;
  bool summarised_;
};

}  // namespace wb::emulator
