#include "gpu/emulator/device/checks/ordering.h"

#include <algorithm>

namespace wb::emulator {
namespace {

/// After this many releases that do not fit, an access gets the benefit of the doubt.
constexpr int kMostReleasesSearched = 2048;

void keepLater(std::array<std::uint32_t, 32>& times, const std::array<std::uint32_t, 32>& others) {
  for (size_t index = 0; index < times.size(); ++index) times[index] = std::max(times[index], others[index]);
}

}  // namespace

std::uint64_t Releases::add(std::uint32_t block, std::uint32_t time, const Covers& covers, std::uint64_t location) {
  const std::lock_guard lock(mutex_);
  std::vector<Entry>& entries = ofBlocks_[block];
  if (!entries.empty() && entries.back().covers == covers) {
    entries.back().made.locations |= location;
    return ++stamps_;
  }
  entries.push_back({{++stamps_, location}, time, covers});
  return stamps_;
}

bool Releases::reaches(const Moment& moment, const Knowledge& knowledge, Scope scope) const {
  const std::lock_guard lock(mutex_);
  const auto found = ofBlocks_.find(moment.block);
  if (found == ofBlocks_.end()) return false;
  const std::vector<Entry>& entries = found->second;
  int searched = 0;
  for (auto entry = std::ranges::upper_bound(entries, moment.time, {}, &Entry::time);
       entry != entries.end() && entry->made.stamp <= knowledge.stamp; ++entry) {
    const bool seen = (entry->made.locations & knowledge.locations) != 0;
    if ((seen && entry->covers[static_cast<size_t>(scope)].holds(moment)) || ++searched == kMostReleasesSearched)
      return true;
  }
  return false;
}

void BlockOrder::start(std::uint32_t block) {
  block_ = block;
  // Time goes on from block to block until something has to be forgotten, since most blocks leave nothing else behind.
  if (!tangled_ && time_ < 1U << 30) {
    barrierTime_ = ++time_;
    return;
  }
  tangled_ = false;
  time_ = barrierTime_ = 0;
  lastFence_ = fencedBeforeBarrier_ = {};
  for (WarpOrder& warp : warps_) warp = {};
}

void BlockOrder::syncBlock() {
  barrierTime_ = ++time_;
  if (!tangled_) return;
  fencedBeforeBarrier_ = lastFence_;
  Knowledge all;
  for (const WarpOrder& warp : warps_) all.add(warp.knowledge);
  for (WarpOrder& warp : warps_) warp.knowledge = all;
}

void BlockOrder::syncWarps(std::uint32_t arrived, std::uint32_t waiting) {
  tangled_ = true;
  ++time_;
  fencedBeforeBarrier_ = lastFence_;
  Times known{};
  Knowledge all;
  for (const int warp : LanesOf(arrived)) {
    if (warps_[warp].ofWarps) keepLater(known, *warps_[warp].ofWarps);
    known[warp] = time_;
    all.add(warps_[warp].knowledge);
  }
  for (const int warp : LanesOf(waiting)) {
    warps_[warp].ofWarps = std::make_unique<Times>(known);
    warps_[warp].lastPartialSync = time_;
    warps_[warp].knowledge = all;
  }
}

void BlockOrder::syncLanes(std::uint32_t warp, LaneMask lanes) {
  std::unique_ptr<PerLane<Times>>& rows = warps_[warp].ofLanes;
  if (!rows) rows = std::make_unique<PerLane<Times>>();
  ++time_;
  Times known{};
  for (const int lane : LanesOf(lanes)) keepLater(known, (*rows)[lane]);
  for (const int lane : LanesOf(lanes)) known[lane] = time_;
  for (const int lane : LanesOf(lanes)) (*rows)[lane] = known;
}

void BlockOrder::fence(std::uint32_t warp, Scope scope) {
  tangled_ = true;
  ++time_;
  for (size_t reach = 0; reach <= static_cast<size_t>(scope); ++reach) {
    warps_[warp].fenced[reach] = {warp, time_, std::max(barrierTime_, warps_[warp].lastPartialSync)};
    lastFence_[reach] = time_;
  }
}

void BlockOrder::release(std::uint32_t warp, Address location, Knowledge& carried) {
  const WarpOrder& own = warps_[warp];
  carried.add(own.knowledge);
  Releases::Covers covers = own.fenced;
  for (size_t reach = 0; reach < covers.size(); ++reach) {
    covers[reach].blockTime = std::max(covers[reach].blockTime, fencedBeforeBarrier_[reach]);
  }
  if (covers == Releases::Covers{}) return;
  const std::uint64_t bit = std::uint64_t{1} << (location / 4 * 0x9e3779b97f4a7c15 >> 58);
  carried.add({releases_.add(block_, time_, covers, bit), bit});
}

void BlockOrder::acquire(std::uint32_t warp, const Knowledge& carried, bool fromSharedMemory) {
  tangled_ = true;
  warps_[warp].knowledge.add(carried);
  if (fromSharedMemory) warps_[warp].lastPartialSync = ++time_;
}

}  // namespace wb::emulator
