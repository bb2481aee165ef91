#pragma once

#include <span>
#include <vector>

#include "gpu/emulator/device/checks/faults.h"
#include "gpu/emulator/device/checks/global_history.h"

namespace wb::emulator {

/// Finds the races of one block's accesses, with each other and with other blocks'.
class RaceCheck {
 public:
  RaceCheck(const BlockOrder& order, GlobalHistory& global, std::span<Region> shared, FaultLog& faults)
      : order_(order), global_(global), shared_(shared), faults_(faults) {}

  /// Before the data moves.
  void check(const Access& access) {
    Region& region = access.region;
    if (region.space == AccessSpace::Shared && access.site.kind == AccessKind::Load && !region.writtenSinceBarrier &&
        region.postponed.size() < kMostPostponed) {
      access.shape.remembered = true;
      region.postponed.push_back(
          {&access.shape, static_cast<std::uint32_t>(access.offset), order_.now(access.op.detail, access.warp)});
    } else {
      checkNow(access);
    }
  }
  /// Lets go of every shape that a postponed read points at.
  void catchUp();
  /// At a barrier of the whole block, and at its start.
  void forgetSharedAccesses();

 private:
  static constexpr size_t kMostPostponed = 16384;
  class Scan;

  void checkNow(const Access& access);
  void catchUp(Region& region);
  std::uint32_t numberOf(const Moment& moment, AccessSpace space);

  const BlockOrder& order_;
  GlobalHistory& global_;
  std::span<Region> shared_;
  FaultLog& faults_;
  std::vector<Moment> sharedMoments_;
  std::uint32_t firstShared_ = 1;
  std::uint32_t nextGlobal_ = 0, globalLeft_ = 0;
  std::array<std::array<std::uint32_t, 512>, 2> latest_{};  ///< For each space, numbers by site and warp.
};

}  // namespace wb::emulator
