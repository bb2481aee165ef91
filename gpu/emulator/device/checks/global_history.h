#pragma once

#include <atomic>

#include "gpu/emulator/device/checks/region.h"

namespace wb::emulator {

/// The numbers of moments have 27 bits. They start again past half of that, and no launch, or phase of a block, may
/// use the other half.
constexpr std::uint32_t kHalfOfNumbers = 1U << 26;

/// The tags of global memory, and the moments that they refer to. Numbers go on from launch to launch, so that earlier
/// tags are too low to count: any array can take over their pages without clearing them.
class GlobalHistory {
 public:
  static constexpr std::uint32_t kBatch = 256;

  void startLaunch(std::uint64_t reachableBytes);
  /// For one thread at a time.
  void lendTags(RaceTags& races, std::uint64_t cells);
  /// The first of kBatch unused numbers; 0 once the launch has used up its share.
  std::uint32_t takeBatch();
  [[nodiscard]] std::uint32_t first() const { return first_; }
  [[nodiscard]] Moment* moments() const { return moments_.as<Moment>(); }

 private:
  Pages moments_, tags_;
  std::uint64_t planeCells_ = 0, lentCells_ = 0;
  std::uint32_t first_ = 1, capacity_ = 0;
  std::atomic<std::uint32_t> taken_ = 0;
};

}  // namespace wb::emulator
