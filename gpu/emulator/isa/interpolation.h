#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

/// A GPU's special function unit cuts each function's range into pieces, and has a parabola for each.
namespace wb::emulator::isa {

/// Four numbers for each piece: its value at the start, as the bits from 2^17 up and those below, then its slope and
/// its curvature. They are in one flat array because the compiler vectorises no other kind of look-up.
template <size_t Count>
using Pieces = std::array<int32_t, 4 * Count>;

extern const Pieces<128> kReciprocalPieces;   ///< 2^41 / x, for x from 1 to 2.
extern const Pieces<128> kInverseRootPieces;  ///< 2^41 / √x, from 1 to 2, then from 2 to 4.
extern const Pieces<128> kRootPieces;         ///< 2^41 √x, likewise.
extern const Pieces<64> kPowerPieces;         ///< 2^40 2^x, from 0 to 1.
extern const Pieces<64> kLogarithmPieces;     ///< 2^40 log2 x, from 1 to 2.
extern const Pieces<64> kSinePieces;          ///< 2^40 sin x, over a quarter of a turn.

/// x² / 2^19 for 17 bits, as the unit's squarer gives it: without the partial products below 2^19.
inline uint32_t truncatedSquare(uint32_t x) {
  uint32_t sum = 0;
#pragma GCC unroll 8
  for (int bit = 10; bit < 17; ++bit) {
    // This bit times itself, and twice this bit times each lower one.
    const uint32_t row = ((x & ((1U << bit) - 1)) >> (18 - bit)) + (1U << (2 * bit - 19));
    sum += row & (0 - (x >> bit & 1));
  }
  return sum;
}

/// `position` has 17 bits for the place within a piece, and above them the piece's number. The result is a whole
/// number.
template <size_t Size>
double interpolate(const std::array<int32_t, Size>& pieces, uint32_t position) {
  const int32_t* const numbers = pieces.data();
  const auto piece = static_cast<int32_t>(4 * (position >> 17) % Size);
  const auto x = static_cast<int32_t>(position & 0x1ffff);
  const int32_t small =
      numbers[piece + 1] + 4 * numbers[piece + 3] * static_cast<int32_t>(truncatedSquare(position & 0x1ffff));
  return 0x1p17 * numbers[piece] + static_cast<double>(numbers[piece + 2]) * x + small;
}

}  // namespace wb::emulator::isa
