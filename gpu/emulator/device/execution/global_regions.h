#pragma once

#include <deque>
#include <mutex>
#include <unordered_map>

#include "gpu/emulator/device/checks/global_history.h"

namespace wb::emulator {

/// The allocations that a launch has touched, each prepared for the checks when it is first met. Threads share it.
class GlobalRegions {
 public:
  GlobalRegions(AddressSpace& memory, const Program& program, const Launch& launch, GlobalHistory& history);

  /// The region that holds the address or that it most likely overruns; or null.
  Region* findNear(Address address);
  std::optional<FreedAllocation> findFreed(Address address);
  /// Sets the size of an array's cells, and returns how many it needs in each plane: 0 if nothing can race there.
  std::uint64_t planRaces(Region& region, OriginMask origins) const;

  /// For a kernel's malloc and free. They give 0 and false on failure.
  Address allocate(std::uint64_t bytes, SourceLine source);
  bool release(Address base, SourceLine source);

  /// Only once every thread has ended.
  [[nodiscard]] std::deque<Region>& all() { return regions_; }

 private:
  Region& add(Allocation& allocation);

  AddressSpace& memory_;
  const Program& program_;
  const Launch& launch_;
  GlobalHistory& history_;
  std::vector<const Allocation*> targets_;  ///< For each origin.
  OriginMask placed_ = 0;
  std::vector<std::byte> arguments_;
  InitialisedBytes argumentBytes_;
  Region argumentRegion_;

  std::mutex mutex_;
  std::deque<Region> regions_;
  std::unordered_map<AllocationId, Region*> ofAllocations_;
  std::vector<std::unique_ptr<Allocation>> freed_;  ///< Other threads may still be looking at them.
};

}  // namespace wb::emulator
