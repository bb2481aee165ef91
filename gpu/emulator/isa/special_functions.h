#pragma once

#include "gpu/emulator/isa/floats.h"
#include "gpu/emulator/isa/interpolation.h"

/// What the special function unit gives, bit for bit. It takes subnormal numbers for zero, and never gives one.
namespace wb::emulator::isa::unit {

inline constexpr uint32_t kLeastNormal = 0x00800000;
inline constexpr uint32_t kFraction = kLeastNormal - 1;

/// Without a branch, which the compiler would move the table's loads into, and then fail to vectorise.
inline uint32_t choose(bool condition, uint32_t one, uint32_t other) {
  return other ^ ((one ^ other) & (0 - uint32_t{condition}));
}

/// A value from 2^40 to 2^41, cut to 24 bits, times 2^(biased - 167); zero or infinity beyond the normal numbers.
inline uint32_t scaled(double value, int32_t biased) {
  const auto significand = static_cast<int32_t>(value * 0x1p-17);
  const int32_t exponent = biased - 1 + (significand >> 23);
  const uint32_t bits = static_cast<uint32_t>(exponent) << 23 | (static_cast<uint32_t>(significand) & kFraction);
  return choose(exponent <= 0, 0, choose(exponent >= 255, kInfinity, bits));
}

/// Chooses by the class of a number's magnitude.
inline uint32_t byClass(uint32_t bits, uint32_t zero, uint32_t normal, uint32_t infinite) {
  const uint32_t magnitude = bits & ~kSignBit;
  return choose(magnitude < kLeastNormal, zero,
                choose(magnitude < kInfinity, normal, choose(magnitude == kInfinity, infinite, kNan)));
}

/// The magnitude, or `limit` in place of a larger one or a NaN.
inline float atMost(float x, float limit) {
  return asFloat(choose(std::fabs(x) < limit, asBits(x) & ~kSignBit, asBits(limit)));
}

inline int32_t biasedOf(uint32_t bits) { return static_cast<int32_t>(bits >> 23 & 0xff); }
inline uint32_t unlessNegative(uint32_t bits, uint32_t result) {
  return choose(bits >= (kSignBit | kLeastNormal), kNan, result);
}

inline float reciprocal(float x) {
  const uint32_t bits = asBits(x);
  const uint32_t sign = bits & kSignBit;
  const uint32_t normal = scaled(interpolate(kReciprocalPieces, bits << 1), 253 - biasedOf(bits));
  return asFloat(byClass(bits, sign | kInfinity, sign | normal, sign));
}

inline float inverseRoot(float x) {
  const uint32_t bits = asBits(x);
  const uint32_t position = (bits ^ kLeastNormal) & 0xffffff;
  const double value =
      interpolate(kInverseRootPieces, position) + static_cast<int32_t>(choose(position == 0, 1 << 17, 0));
  return asFloat(unlessNegative(
      bits, byClass(bits, (bits & kSignBit) | kInfinity, scaled(value, 190 - (biasedOf(bits) + 1) / 2), 0)));
}

inline float root(float x) {
  const uint32_t bits = asBits(x);
  const uint32_t normal = scaled(interpolate(kRootPieces, bits ^ kLeastNormal) / 2, 63 + (biasedOf(bits) + 1) / 2);
  return asFloat(unlessNegative(bits, byClass(bits, bits & kSignBit, normal, kInfinity)));
}

inline float powerOfTwo(float x) {
  const uint32_t bits = asBits(x);
  // In fixed point with 23 bits of fraction. A negative number's fraction is inverted, not negated.
  const auto magnitude = static_cast<int32_t>(atMost(x, 255) * 0x1p23F);
  const int32_t fixed = static_cast<int32_t>(
      choose(bits < kSignBit, magnitude, choose((magnitude & kFraction) == 0, -magnitude, ~magnitude)));
  const uint32_t power = scaled(interpolate(kPowerPieces, static_cast<uint32_t>(fixed)), 127 + (fixed >> 23));
  return asFloat(byClass(bits, power, power, power));
}

/// Rounds toward zero, to 24 bits.
inline float truncated(double value) { return static_cast<float>(asDouble(asBits(value) & ~uint64_t{0} << 29)); }

inline float logarithm(float x) {
  const uint32_t bits = asBits(x);
  // In fixed point with 36 bits of fraction. A negative number's bits are inverted, not negated.
  const double fixed = (biasedOf(bits) - 127) * 0x1p36 + std::floor(interpolate(kLogarithmPieces, bits) / 16);
  const double magnitude = std::fabs(fixed + 0.5) - 0.5;
  const uint32_t normal = choose(x == 1, 0, asBits(truncated(magnitude * 0x1p-36)) | choose(x < 1, kSignBit, 0));
  return asFloat(unlessNegative(bits, byClass(bits, kSignBit | kInfinity, normal, kInfinity)));
}

/// The sine of an angle in turns, or its cosine.
template <bool Cosine>
float sine(float turns) {
  const float size = atMost(turns, 0x1p23F);
  // Two bits for the quarter, and 23 for the place in it, which counts backwards in every other quarter.
  const auto angle =
      static_cast<uint32_t>(static_cast<int32_t>((size - std::floor(size)) * 0x1p25F)) + (Cosine ? 1U << 23 : 0);
  const double fixed = interpolate(kSinePieces, angle ^ (0 - (angle >> 23 & 1)));
  const uint32_t sign = (angle << 7 ^ (Cosine ? 0 : asBits(turns))) & kSignBit;
  const uint32_t value = sign | asBits(truncated(fixed * 0x1p-40));
  return asFloat(byClass(asBits(turns), value, value, kNan));
}

}  // namespace wb::emulator::isa::unit
