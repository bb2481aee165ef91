#pragma once

#include <functional>
#include <map>
#include <optional>

#include "gpu/emulator/device/memory/address_space.h"

namespace wb::emulator {

/// Repeats the effects of a launch whose code, arguments and input bytes are those of an earlier one. The first launch
/// shows which bytes matter; the second is recorded; later ones are replayed.
class LaunchCache {
 public:
  explicit LaunchCache(AddressSpace& memory) : memory_(memory) {}
  /// The kernel's result must follow from its arguments and memory alone.
  LaunchResult run(const Launch& launch, const std::function<LaunchResult()>& execute);

 private:
  using Digest = std::array<std::uint64_t, 2>;

  /// The part of an allocation that a launch accesses.
  struct Extract {
    Address base = 0;
    std::uint64_t allocationBytes = 0;
    std::uint64_t begin = 0, end = 0;
    std::uint64_t writtenBegin = 0, writtenEnd = 0;
    Digest before{};
    std::pair<AllocationId, std::uint64_t> matched{};  ///< An allocation and version known to have that digest.
    Pages after;                                       ///< The written span; empty if the launch left it as it was.
    ByteSet initialisedAfter;
  };
  struct Entry {
    std::vector<Extract> extracts;
    std::optional<LaunchResult> result;
    int misses = 0;
    std::uint64_t launchesToSkip = 0;
  };

  [[nodiscard]] std::vector<Extract> extractsOf(const LaunchResult& result) const;
  [[nodiscard]] Allocation* allocationOf(const Extract& extract) const;
  bool matches(Entry& entry) const;
  LaunchResult record(Entry& entry, const std::function<LaunchResult()>& execute);
  LaunchResult replay(Entry& entry) const;
  void makeRoom(std::uint64_t bytes);

  AddressSpace& memory_;
  std::map<std::string, Entry> entries_;
};

}  // namespace wb::emulator
