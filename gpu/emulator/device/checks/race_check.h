#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "gpu/emulator/device/checks/faults.h"

namespace wb::emulator {

/// The moments that the tags of global memory refer to. Numbers go on from launch to launch, so that earlier launches'
/// tags are too low to count and need no clearing.
class GlobalMoments {
 public:
  static constexpr std::uint32_t kBatch = 256;

  void startLaunch(AddressSpace& memory);
  /// The first of kBatch unused numbers; 0 once the launch has used up its share.
  std::uint32_t takeBatch();
  [[nodiscard]] std::uint32_t first() const { return first_; }
  [[nodiscard]] Moment* moments() const { return moments_.as<Moment>(); }

 private:
  Pages moments_;
  std::uint32_t first_ = 1, capacity_ = 0;
  std::atomic<std::uint32_t> taken_ = 0;
};

/// Finds the races of one block's accesses, with each other and with other blocks'.
class RaceCheck {
 public:
  RaceCheck(const BlockOrder& order, GlobalMoments& global, std::span<Region> shared, FaultLog& faults)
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
  GlobalMoments& global_;
  std::span<Region> shared_;
  FaultLog& faults_;
  std::vector<Moment> sharedMoments_;
  std::uint32_t firstShared_ = 1;
  std::uint32_t nextGlobal_ = 0, globalLeft_ = 0;
  std::array<std::array<std::uint32_t, 64>, 2> latest_{};  ///< For each space, numbers by site.
};

}  // namespace wb::emulator
