#pragma once

#include <atomic>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

#include "gpu/emulator/device/checks/ordering.h"
#include "gpu/emulator/device/memory/address_space.h"

namespace wb::emulator {

/// For locks that are held for well under a microsecond.
class SpinLock {
 public:
  void lock() {
    for (int tries = 0; held_.load(std::memory_order_relaxed) || held_.exchange(true, std::memory_order_acquire);
         ++tries) {
      if (tries > 4000) std::this_thread::yield();
    }
  }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> held_ = false;
};

/// Who last accessed each cell of an array: a tag is the number of a Moment times 32, plus the lane.
struct RaceTags {
  /// Reads do not race with each other, nor do atomics, so of each the latest and one that is far from it are kept.
  enum Plane : std::uint8_t { Write, Read, OtherRead, Atomic, OtherAtomic };
  static constexpr size_t kPlanes = 5;

  std::uint32_t* tags = nullptr;  ///< Null if the launch cannot race here.
  std::uint64_t planeCells = 0;   ///< From one plane to the next.
  std::uint32_t shift = 0;        ///< A cell has 2^shift bytes: the smallest access that can reach the array.
  std::atomic<std::uint32_t> usedPlanes = 0;

  [[nodiscard]] std::uint32_t* plane(int index) const { return tags + index * planeCells; }
};

/// An array as one launch sees it: an allocation, the kernel's arguments, or one block's copy of a shared array.
struct Region {
  /// A read of shared memory that needs checking only if a write comes before the next barrier.
  struct PostponedRead {
    const AccessShape* shape;
    std::uint32_t offset;
    Moment moment;
  };

  Address base = 0;
  std::atomic<std::uint64_t> bytes = 0;  ///< 0 once a kernel has freed it.
  std::byte* storage = nullptr;
  AccessSpace space = AccessSpace::Global;
  bool constant = false;  ///< Its reads cost no sectors.
  bool exact = false;     ///< `touched` is kept.
  InitialisedBytes* initialised = nullptr;
  RaceTags races;
  std::string name;

  Allocation* allocation = nullptr;
  std::array<ByteMarks, 3> touched;  ///< For each AccessKind.

  bool writtenSinceBarrier = false;
  std::vector<PostponedRead> postponed;

  /// Makes atomic accesses atomic, and guards `flags`.
  SpinLock lock;
  std::unordered_map<std::uint64_t, Knowledge> flags;  ///< By word.

  [[nodiscard]] bool holds(std::uint64_t offset, std::uint64_t span) const {
    const std::uint64_t size = bytes.load(std::memory_order_relaxed);
    return offset < size && span <= size - offset;
  }
};

/// One access by some lanes of a warp, all within one region.
struct Access {
  Region& region;
  std::uint64_t offset;  ///< Of the lowest byte.
  AccessShape& shape;
  const Site& site;
  const Op& op;
  const Registers& registers;
  std::uint32_t warp;
};

}  // namespace wb::emulator
