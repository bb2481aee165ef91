#pragma once

#include <array>

#include "gpu/emulator/isa/form.h"

namespace wb::emulator::isa {

/// How two numbers stand to each other. A comparison is the set of relations for which it holds.
inline constexpr uint32_t kLess = 1;
inline constexpr uint32_t kEqual = 2;
inline constexpr uint32_t kGreater = 4;
inline constexpr uint32_t kUnordered = 8;

template <typename T>
uint32_t relationOf(T a, T b) {
  return a < b ? kLess : a == b ? kEqual : a > b ? kGreater : kUnordered;
}

/// Empty if the instruction has no comparison.
inline uint32_t takeComparison(Form& form) {
  // Each name's position is its set, less one.
  if (const auto set = form.takeOneOf(
          {"lt", "eq", "le", "gt", "ne", "ge", "num", "nan", "ltu", "equ", "leu", "gtu", "neu", "geu"})) {
    return *set + 1;
  }
  constexpr std::array kUnsigned{kLess, kLess | kEqual, kGreater, kGreater | kEqual};
  const auto name = form.takeOneOf({"lo", "ls", "hi", "hs"});
  return name ? kUnsigned[*name] : 0;
}

}  // namespace wb::emulator::isa
