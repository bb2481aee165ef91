#pragma once

#include <bit>
#include <cmath>

#include "gpu/emulator/isa/form.h"

/// What the floating-point instructions share. Nothing here branches, so that loops over lanes can be vectorised.
namespace wb::emulator::isa {

enum class Rounding : uint8_t { Nearest, TowardZero, Down, Up, NearestAway };

// Flags in the low byte of a floating-point instruction's detail.
inline constexpr uint32_t kFlush = 1;      ///< .ftz
inline constexpr uint32_t kSaturate = 2;   ///< .sat
inline constexpr uint32_t kRectify = 4;    ///< .relu
inline constexpr uint32_t kKeepNan = 8;    ///< .NaN
inline constexpr uint32_t kXorSign = 16;   ///< .xorsign.abs
inline constexpr uint32_t kFinite = 32;    ///< .satfinite
inline constexpr uint32_t kIntegral = 64;  ///< .rni, .rzi, .rmi, .rpi
// Of an fma that contractMultiplies() made from a sub.
inline constexpr uint32_t kNegateProduct = 1 << 16;
inline constexpr uint32_t kNegateAddend = 1 << 17;

inline constexpr uint32_t kSignBit = 0x80000000;
inline constexpr uint32_t kInfinity = 0x7f800000;
/// The one NaN that a GPU's single-precision arithmetic gives; its upper half is that of both 16-bit formats.
inline constexpr uint32_t kNan = 0x7fffffff;

inline uint32_t asBits(float value) { return std::bit_cast<uint32_t>(value); }
inline uint64_t asBits(double value) { return std::bit_cast<uint64_t>(value); }
inline float asFloat(uint32_t bits) { return std::bit_cast<float>(bits); }
inline double asDouble(uint64_t bits) { return std::bit_cast<double>(bits); }

inline float canonical(float value) { return std::isnan(value) ? asFloat(kNan) : value; }

template <typename T>
T negatedIf(T value, Detail detail, uint32_t flag) {
  return std::bit_cast<T>(asBits(value) ^ Cell<T>{detail.has(flag)} << (8 * sizeof(T) - 1));
}

/// Moves the signs of an fma's operands to its detail, and says whether there were any.
inline bool takeNegations(Form& form) {
  if (form.operands.size() != 4) return false;
  form.detail |= std::exchange(form.operands[1].negated, false) ? kNegateProduct : 0;
  form.detail |= std::exchange(form.operands[3].negated, false) ? kNegateAddend : 0;
  return Detail{form.detail}.has(kNegateProduct | kNegateAddend);
}

/// With .ftz, a subnormal number becomes a zero of its sign.
inline float flushed(float value, Detail detail) {
  const uint32_t bits = asBits(value);
  return asFloat((bits & ~kSignBit) < (0x00800000 & detail.maskOf(kFlush)) ? bits & kSignBit : bits);
}

/// Applies .sat, which also turns NaN into zero, and .relu.
inline float limited(float value, Detail detail) {
  const float positive = value > 0 ? value : 0;
  const uint32_t saturated = asBits(positive < 1 ? positive : 1) & detail.maskOf(kSaturate);
  const uint32_t rectified = asBits(value <= 0 ? 0 : value) & detail.maskOf(kRectify);
  return asFloat(saturated | rectified | (asBits(value) & ~detail.maskOf(kSaturate | kRectify)));
}

inline float finished(float value, Detail detail) { return canonical(limited(flushed(value, detail), detail)); }

/// min or max: a NaN loses to a number unless .NaN says otherwise, and -0 is less than +0.
template <bool Maximum, typename T>
T extremeOf(T a, T b) {
  const T equal = std::bit_cast<T>(Maximum ? asBits(a) & asBits(b) : asBits(a) | asBits(b));
  const T other = (Maximum ? a > b : a < b) ? a : b;
  const T ordered = a == b ? equal : other;
  return std::isnan(b) ? a : ordered;
}

template <bool Maximum>
float extremeOf(float a, float b, Detail detail) {
  const uint32_t sign = kSignBit & detail.maskOf(kXorSign);
  const uint32_t chosen = asBits(extremeOf<Maximum>(asFloat(asBits(a) & ~sign), asFloat(asBits(b) & ~sign)));
  const uint32_t nan = std::isunordered(a, b) ? kNan & detail.maskOf(kKeepNan) : 0;
  return canonical(asFloat(chosen | ((asBits(a) ^ asBits(b)) & sign) | nan));
}

/// The two 16-bit formats. Both narrow to the nearest, ties to even.
struct Binary16 {
  /// The bits of the least float that rounds to a normal number at this format's full precision.
  static constexpr uint32_t kLeastKept = 0x387ff000;
  static float widen(uint32_t bits) {
    const uint32_t magnitude = (bits & 0x7fff) << 13;
    const uint32_t normal = magnitude + (magnitude >= 0x0f800000 ? 0x70000000 : 0x38000000);
    const uint32_t subnormal = asBits(asFloat(magnitude + 0x38800000) - 0x1p-14F);
    return asFloat((magnitude < 0x00800000 ? subnormal : normal) | (bits & 0x8000) << 16);
  }
  static uint32_t narrow(float value) {
    const uint32_t magnitude = asBits(value) & ~kSignBit;
    // In a sum with 0.5, the last place is that of a subnormal half.
    const uint32_t subnormal = asBits(asFloat(magnitude) + 0.5F) - asBits(0.5F);
    const uint32_t normal = (magnitude - 0x38000000 + 0xfff + (magnitude >> 13 & 1)) >> 13;
    const uint32_t rounded = magnitude < 0x38800000 ? subnormal : normal < 0x7c00 ? normal : 0x7c00;
    return magnitude > kInfinity ? kNan >> 16 : rounded | (asBits(value) & kSignBit) >> 16;
  }
  static uint32_t flush(uint32_t bits, Detail detail) {
    return (bits & 0x7fff) < (0x400 & detail.maskOf(kFlush)) ? bits & 0x8000 : bits;
  }
};

struct Brain16 {
  static constexpr uint32_t kLeastKept = 0x007fc000;
  static float widen(uint32_t bits) { return asFloat(bits << 16); }
  static uint32_t narrow(float value) {
    const uint32_t bits = asBits(value);
    return ((bits & ~kSignBit) > kInfinity ? kNan : bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }
  static uint32_t flush(uint32_t bits, Detail detail) { return asBits(flushed(widen(bits), detail)) >> 16; }
};

}  // namespace wb::emulator::isa
