#include "gpu/emulator/device/checks/global_history.h"

#include <algorithm>
#include <bit>

namespace wb::emulator {
namespace {

/// Keeps one cell of all planes out of one set of the CPU's cache.
constexpr std::uint64_t kPlaneSkew = 1040;

}  // namespace

void GlobalHistory::startLaunch(std::uint64_t reachableBytes) {
  first_ += std::min(taken_.exchange(0), capacity_);
  lentCells_ = 0;
  // Only the pages that are touched cost memory.
  const std::uint64_t cells = std::bit_ceil(reachableBytes + reachableBytes / kLanes + 32 * kMiB) + kPlaneSkew;
  if (first_ >= kHalfOfNumbers || cells > planeCells_) {
    tags_ = Pages(RaceTags::kPlanes * cells * sizeof(std::uint32_t));
    planeCells_ = cells;
    first_ = 1;
  }
  capacity_ = static_cast<std::uint32_t>(std::min<std::uint64_t>(kHalfOfNumbers, 8 * kMiB + reachableBytes / 16));
  if (moments_.size() < capacity_ * sizeof(Moment)) moments_ = Pages(std::bit_ceil(capacity_) * sizeof(Moment));
}

void GlobalHistory::lendTags(RaceTags& races, std::uint64_t cells) {
  // See TagPlane. Whole groups keep the cells aligned, and the last one complete.
  const auto inGroups = [](std::uint64_t count) { return (count + kLanes - 1) / kLanes * kLanes; };
  const std::uint64_t summaries = inGroups(inGroups(cells) / kLanes);
  if (cells == 0 || summaries + inGroups(cells) > planeCells_ - lentCells_) return;
  races.tags = tags_.as<std::uint32_t>() + lentCells_ + summaries;
  races.planeCells = planeCells_;
  lentCells_ += summaries + inGroups(cells);
}

std::uint32_t GlobalHistory::takeBatch() {
  if (taken_.load(std::memory_order_relaxed) >= capacity_) return 0;
  const std::uint32_t index = taken_.fetch_add(kBatch, std::memory_order_relaxed);
  return index + kBatch <= capacity_ ? first_ + index : 0;
}

}  // namespace wb::emulator
