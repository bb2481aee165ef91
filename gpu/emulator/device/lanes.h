#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "gpu/emulator/isa/operations.h"

/// Compiles a function once for each width of vector registers; the loader picks one. Thread sanitizers start too late
/// for that.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define WB_FOR_EACH_CPU __attribute__((flatten, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define WB_FOR_EACH_CPU
#endif

namespace wb::emulator {

template <typename Value>
using PerLane = std::array<Value, kLanes>;

constexpr LaneMask laneBit(int lane) { return LaneMask{1} << lane; }
constexpr bool hasLane(LaneMask lanes, int lane) { return (lanes >> lane & 1) != 0; }
constexpr int firstLane(LaneMask lanes) { return std::countr_zero(lanes); }
/// Without the instruction, which not every x86-64 has, std::popcount is a call.
constexpr int countLanes(LaneMask lanes) { return lanes == kAllLanes ? kLanes : std::popcount(lanes); }

/// All ones or zero. Arithmetic on this vectorises where a branch would not.
template <typename Word>
constexpr Word ifActive(LaneMask lanes, Word lane) {
  return -(Word{lanes} >> lane & 1);
}

/// `for (int lane : LanesOf(mask))`
class LanesOf {
 public:
  explicit constexpr LanesOf(LaneMask lanes) : rest_(lanes) {}
  [[nodiscard]] constexpr LanesOf begin() const { return *this; }
  [[nodiscard]] constexpr LanesOf end() const { return LanesOf(0); }
  constexpr int operator*() const { return firstLane(rest_); }
  constexpr void operator++() { rest_ &= rest_ - 1; }
  constexpr bool operator==(const LanesOf&) const = default;

 private:
  LaneMask rest_;
};

}  // namespace wb::emulator
