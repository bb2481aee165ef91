#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

/// A GPU's special function unit cuts each function's range into pieces, and has a parabola for each.
namespace wb::emulator::isa {

/// Its value is in units of 2^-17 of the result's last place.
struct Parabola {
  int64_t constant;
  int32_t slope;
  int32_t curve;
};

extern const std::array<Parabola, 128> kReciprocalPieces;   ///< 2^41 / x, for x from 1 to 2.
extern const std::array<Parabola, 128> kInverseRootPieces;  ///< 2^41 / √x, from 1 to 2, then from 2 to 4.
extern const std::array<Parabola, 128> kRootPieces;         ///< 2^41 √x, likewise.
extern const std::array<Parabola, 64> kPowerPieces;         ///< 2^40 2^x, from 0 to 1.
extern const std::array<Parabola, 64> kLogarithmPieces;     ///< 2^40 log2 x, from 1 to 2.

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

/// `position` has 17 bits for the place within a piece, and above them the piece's number.
template <size_t Pieces>
int64_t interpolate(const std::array<Parabola, Pieces>& pieces, uint32_t position) {
  const Parabola& piece = pieces[(position >> 17) % Pieces];
  const uint32_t x = position & 0x1ffff;
  return piece.constant + int64_t{piece.slope} * x + 4 * piece.curve * static_cast<int32_t>(truncatedSquare(x));
}

}  // namespace wb::emulator::isa
