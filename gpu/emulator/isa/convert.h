#pragma once

#include <cstdint>

#include "gpu/emulator/isa/floats.h"

namespace wb::emulator::isa {

/// Any cvt of one number, bit by bit. Byte 0 of the detail holds the flags of floats.h, byte 1 the Rounding, byte 2 the
/// source's Type and byte 3 the result's. A packed type stands for one of its elements. Integer results are extended.
uint64_t convert(uint64_t bits, Detail detail);

constexpr Detail conversionOf(Type to, Type from, Rounding rounding = Rounding::Nearest) {
  return {static_cast<uint32_t>(rounding) << 8 | static_cast<uint32_t>(from) << 16 | static_cast<uint32_t>(to) << 24};
}

}  // namespace wb::emulator::isa
