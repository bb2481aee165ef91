#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "gpu/emulator/device/code/program.h"
#include "gpu/emulator/device/lanes.h"

/// What CUDA guarantees to have happened before a thread's next access. Barriers and warp syncs are followed exactly.
/// Fences are followed by the warp, and locations by a hash: both can only make more things ordered, never fewer.
namespace wb::emulator {

/// When and by which warp an access was made. A block's time ticks at each of its syncs and fences.
struct Moment {
  std::uint32_t block = 0;
  std::uint32_t time = 0;
  std::uint32_t site : 27 = 0;
  std::uint32_t warp : 5 = 0;

  bool operator==(const Moment&) const = default;
};

/// The releases that a location carries, or that a warp has seen.
struct Knowledge {
  std::uint64_t stamp = 0;      ///< The latest, in the order of the whole launch.
  std::uint64_t locations = 0;  ///< A Bloom filter of where they were made.

  void add(const Knowledge& other) {
    stamp = std::max(stamp, other.stamp);
    locations |= other.locations;
  }
};

/// Which accesses each release of a launch made visible. Threads share it.
class Releases {
 public:
  /// Accesses before `warpTime` by `warp`, and before `blockTime` by any warp of the block.
  struct Cover {
    std::uint32_t warp = 0, warpTime = 0, blockTime = 0;

    [[nodiscard]] bool holds(const Moment& moment) const {
      return moment.time < blockTime || (moment.warp == warp && moment.time < warpTime);
    }
    bool operator==(const Cover&) const = default;
  };
  using Covers = std::array<Cover, 2>;  ///< For each Scope.

  /// Returns the release's stamp.
  std::uint64_t add(std::uint32_t block, std::uint32_t time, const Covers& covers, std::uint64_t location);
  [[nodiscard]] bool reaches(const Moment& moment, const Knowledge& knowledge, Scope scope) const;

 private:
  struct Entry {
    Knowledge made;
    std::uint32_t time;
    Covers covers;
  };
  mutable std::mutex mutex_;
  std::unordered_map<std::uint32_t, std::vector<Entry>> ofBlocks_;
  std::uint64_t stamps_ = 0;
};

/// The order among the threads of one block, and what they know of other blocks.
class BlockOrder {
 public:
  BlockOrder(Releases& releases, std::uint32_t warps) : releases_(releases), warps_(warps) {}
  void start(std::uint32_t block);

  [[nodiscard]] Moment now(std::uint32_t site, std::uint32_t warp) const {
    return {block_, time_, site & 0x7ffffff, warp & 31};
  }
  [[nodiscard]] std::uint32_t block() const { return block_; }
  [[nodiscard]] bool hasReleases() const { return tangled_; }

  void syncBlock();
  /// Bit n is warp n. Those that only arrive learn nothing.
  void syncWarps(std::uint32_t arrived, std::uint32_t waiting);
  void syncWarp(std::uint32_t warp) { warps_[warp].syncTime = ++time_; }
  void syncLanes(std::uint32_t warp, LaneMask lanes);
  void fence(std::uint32_t warp, Scope scope);
  /// For an atomic or volatile write, and such a read.
  void release(std::uint32_t warp, Address location, Knowledge& carried);
  void acquire(std::uint32_t warp, const Knowledge& carried, bool fromSharedMemory);

  /// Whether all that was done at `moment` comes before what any lane of `warp` does now.
  [[nodiscard]] bool precedesWarp(const Moment& moment, std::uint32_t warp) const {
    const WarpOrder& own = warps_[warp];
    if (moment.block == block_) {
      if (moment.time < barrierTime_ || (moment.warp == warp && moment.time < own.syncTime)) return true;
      if (own.ofWarps && moment.time < (*own.ofWarps)[moment.warp]) return true;
    }
    return own.knowledge.stamp != 0 &&
           releases_.reaches(moment, own.knowledge, moment.block == block_ ? Scope::Block : Scope::Device);
  }
  /// The same for two lanes of the moment's warp.
  [[nodiscard]] bool precedesLane(const Moment& moment, int earlier, int later) const {
    const WarpOrder& own = warps_[moment.warp];
    return earlier == later || (own.ofLanes && moment.time < (*own.ofLanes)[later][earlier]);
  }

 private:
  using Times = std::array<std::uint32_t, 32>;
  struct WarpOrder {
    std::uint32_t syncTime = 0;
    std::unique_ptr<PerLane<Times>> ofLanes;  ///< For each lane, until when it knows each other lane.
    std::unique_ptr<Times> ofWarps;
    std::uint32_t lastPartialSync = 0;  ///< With some other warps, by a named barrier or a flag in shared memory.
    Knowledge knowledge;
    Releases::Covers fenced{};
  };

  Releases& releases_;
  std::vector<WarpOrder> warps_;
  std::uint32_t block_ = 0;
  std::uint32_t time_ = 0, barrierTime_ = 0;
  bool tangled_ = false;  ///< The block has used a fence, a flag or a named barrier.
  std::array<std::uint32_t, 2> lastFence_{}, fencedBeforeBarrier_{};  ///< For each Scope.
};

}  // namespace wb::emulator
