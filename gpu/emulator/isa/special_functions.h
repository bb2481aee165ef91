#pragma once

#include <algorithm>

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

/// A significand from 2^23 to 2^24, times 2^(biased - 150); zero or infinity beyond the normal numbers.
inline uint32_t scaled(int64_t significand, int32_t biased) {
  const int32_t exponent = biased - 1 + static_cast<int32_t>(significand >> 23);
  const uint32_t bits = static_cast<uint32_t>(exponent) << 23 | (static_cast<uint32_t>(significand) & kFraction);
  return choose(exponent <= 0, 0, choose(exponent >= 255, kInfinity, bits));
}

/// Chooses by the class of a number's magnitude.
inline uint32_t byClass(uint32_t bits, uint32_t zero, uint32_t normal, uint32_t infinite) {
  const uint32_t magnitude = bits & ~kSignBit;
  return choose(magnitude < kLeastNormal, zero,
                choose(magnitude < kInfinity, normal, choose(magnitude == kInfinity, infinite, kNan)));
}

inline int32_t biasedOf(uint32_t bits) { return static_cast<int32_t>(bits >> 23 & 0xff); }
inline uint32_t unlessNegative(uint32_t bits, uint32_t result) {
  return choose(bits >= (kSignBit | kLeastNormal), kNan, result);
}

inline float reciprocal(float x) {
  const uint32_t bits = asBits(x);
  const uint32_t sign = bits & kSignBit;
  const uint32_t normal = scaled(interpolate(kReciprocalPieces, bits << 1) >> 17, 253 - biasedOf(bits));
  return asFloat(byClass(bits, sign | kInfinity, sign | normal, sign));
}

inline float inverseRoot(float x) {
  const uint32_t bits = asBits(x);
  const uint32_t position = (bits ^ kLeastNormal) & 0xffffff;
  const int64_t significand = (interpolate(kInverseRootPieces, position) >> 17) + (position == 0 ? 1 : 0);
  return asFloat(unlessNegative(
      bits, byClass(bits, (bits & kSignBit) | kInfinity, scaled(significand, 190 - (biasedOf(bits) + 1) / 2), 0)));
}

inline float root(float x) {
  const uint32_t bits = asBits(x);
  const uint32_t normal = scaled(interpolate(kRootPieces, bits ^ kLeastNormal) >> 18, 63 + (biasedOf(bits) + 1) / 2);
  return asFloat(unlessNegative(bits, byClass(bits, bits & kSignBit, normal, kInfinity)));
}

inline float powerOfTwo(float x) {
  const uint32_t bits = asBits(x);
  // In fixed point with 23 bits of fraction. A negative number's fraction is inverted, not negated.
  const auto magnitude = static_cast<int32_t>(asFloat(std::min(bits & ~kSignBit, asBits(255.0F))) * 0x1p23F);
  const int32_t fixed = bits < kSignBit ? magnitude : (magnitude & kFraction) == 0 ? -magnitude : ~magnitude;
  const uint32_t power = scaled(interpolate(kPowerPieces, static_cast<uint32_t>(fixed)) >> 17, 127 + (fixed >> 23));
  return asFloat(byClass(bits, power, power, power));
}

/// Rounds toward zero, to 24 bits.
inline float truncated(double value) { return static_cast<float>(asDouble(asBits(value) & ~uint64_t{0} << 29)); }

inline float logarithm(float x) {
  const uint32_t bits = asBits(x);
  const int64_t fixed = (int64_t{biasedOf(bits) - 127} << 40) + interpolate(kLogarithmPieces, bits);
  const int64_t magnitude = (fixed < 0 ? ~fixed : fixed) >> 4;
  const uint32_t normal =
      choose(x == 1, 0, asBits(truncated(static_cast<double>(magnitude) * 0x1p-36)) | choose(x < 1, kSignBit, 0));
  return asFloat(unlessNegative(bits, byClass(bits, kSignBit | kInfinity, normal, kInfinity)));
}

}  // namespace wb::emulator::isa::unit
