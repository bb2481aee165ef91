#include "gpu/emulator/isa/convert.h"

#include <algorithm>

namespace wb::emulator::isa {
namespace {

/// A binary floating-point format.
struct Layout {
  int exponentBits;
  int fractionBits;
  bool hasInfinity = true;  ///< Without one, only the pattern of all ones is not a number.

  [[nodiscard]] int bias() const { return (1 << (exponentBits - 1)) - 1; }
  [[nodiscard]] uint64_t signBit() const { return uint64_t{1} << (exponentBits + fractionBits); }
  [[nodiscard]] uint64_t nan() const { return signBit() - 1; }
  [[nodiscard]] uint64_t leadingOne() const { return uint64_t{1} << fractionBits; }
  [[nodiscard]] uint64_t largest() const { return hasInfinity ? signBit() - leadingOne() - 1 : nan() - 1; }
};

Layout layoutOf(Type type) {
  switch (type) {
    case Type::F16:
    case Type::F16x2: return {5, 10};
    case Type::Bf16:
    case Type::Bf16x2: return {8, 7};
    case Type::Tf32: return {8, 10};
    case Type::E4m3x2: return {4, 3, false};
    case Type::E5m2x2: return {5, 2};
    case Type::F32: return {8, 23};
    default: return {11, 52};
  }
}

/// ±significand × 2^exponent. An infinity has an exponent beyond every format's.
struct Number {
  bool negative = false;
  uint64_t significand = 0;
  int exponent = 0;
  bool nan = false;
};
constexpr int kInfiniteExponent = 5000;

Number fromInteger(uint64_t bits, Type type) {
  const uint32_t unused = 64 - 8 * bytesOf(type);
  if (!isSigned(type)) return {false, bits << unused >> unused};
  const int64_t value = static_cast<int64_t>(bits << unused) >> unused;
  return {value < 0, value < 0 ? 0 - static_cast<uint64_t>(value) : static_cast<uint64_t>(value)};
}

Number fromFloat(uint64_t bits, Layout layout, bool flush) {
  const bool negative = (bits & layout.signBit()) != 0;
  const uint64_t magnitude = bits & (layout.signBit() - 1);
  const uint64_t fraction = magnitude & (layout.leadingOne() - 1);
  if (magnitude > layout.largest()) return {negative, 1, kInfiniteExponent, fraction != 0};
  const auto biased = static_cast<int>(magnitude >> layout.fractionBits);
  const uint64_t significand = biased > 0 ? fraction | layout.leadingOne() : flush ? 0 : fraction;
  return {negative, significand, std::max(biased, 1) - layout.bias() - layout.fractionBits};
}

/// The number as a multiple of 2^exponent, which is no smaller than its own.
Number roundedAt(Number number, int exponent, Rounding rounding) {
  const int dropped = exponent - number.exponent;
  if (dropped <= 0) return number;
  const uint64_t kept = dropped < 64 ? number.significand >> dropped : 0;
  // What is dropped, as a fraction of 2^64.
  const uint64_t rest = dropped <= 64 ? number.significand << (64 - dropped) : uint64_t{number.significand != 0};
  constexpr uint64_t kHalf = uint64_t{1} << 63;
  bool away = false;
  switch (rounding) {
    case Rounding::Nearest: away = rest > kHalf || (rest == kHalf && kept % 2 == 1); break;
    case Rounding::NearestAway: away = rest >= kHalf; break;
    case Rounding::Down: away = rest != 0 && number.negative; break;
    case Rounding::Up: away = rest != 0 && !number.negative; break;
    case Rounding::TowardZero: break;
  }
  return {number.negative, kept + (away ? 1 : 0), exponent};
}

int topOf(Number number) { return number.exponent + static_cast<int>(std::bit_width(number.significand)); }

/// Whether it is below the least normal number even when rounded to the format's full precision.
bool isTiny(Number number, Layout layout, Rounding rounding) {
  return topOf(roundedAt(number, topOf(number) - 1 - layout.fractionBits, rounding)) <= 1 - layout.bias();
}

uint64_t toInteger(Number number, Type type) {
  const uint32_t bits = 8 * bytesOf(type);
  const uint64_t highest = ~uint64_t{0} >> (64 - bits + (isSigned(type) ? 1 : 0));
  const uint64_t limit = !number.negative ? highest : isSigned(type) ? highest + 1 : 0;
  const uint64_t magnitude = topOf(number) > 64 ? limit : std::min(number.significand << number.exponent, limit);
  return number.negative ? 0 - magnitude : magnitude;
}

uint64_t toFloat(Number number, Layout layout, Rounding rounding, bool finite) {
  const uint64_t sign = number.negative ? layout.signBit() : 0;
  if (number.significand == 0) return sign;
  const int lowest = 1 - layout.bias() - layout.fractionBits;
  const int last = std::max(topOf(number) - 1 - layout.fractionBits, lowest);
  const Number rounded = roundedAt(number, last, rounding);
  // The leading one adds itself to the exponent's field, as does a carry out of the fraction.
  const auto biased = static_cast<uint64_t>(std::min(last - lowest, 1 << layout.exponentBits));
  const uint64_t magnitude = (biased << layout.fractionBits) + (rounded.significand << (rounded.exponent - last));
  if (magnitude <= layout.largest()) return sign | magnitude;
  const bool inward = rounding == Rounding::TowardZero || rounding == (number.negative ? Rounding::Up : Rounding::Down);
  const bool stops = finite || (inward && number.exponent != kInfiniteExponent);
  return sign | (layout.largest() + (stops ? 0 : 1));
}

/// To or from double precision a NaN keeps its sign and the top of its payload.
uint64_t nanFrom(uint64_t bits, Type from, Type to) {
  const Layout source = layoutOf(from);
  const Layout target = layoutOf(to);
  if (from != Type::F64 && to != Type::F64) return target.nan();
  const uint64_t payload = bits << (64 - source.fractionBits) >> (64 - target.fractionBits);
  return ((bits & source.signBit()) != 0 ? target.signBit() : 0) | (target.largest() + 1) | target.leadingOne() / 2 |
         payload;
}

}  // namespace

uint64_t convert(uint64_t bits, Detail detail) {
  const auto rounding = static_cast<Rounding>(detail.byte(1));
  const auto from = static_cast<Type>(detail.byte(2));
  const auto to = static_cast<Type>(detail.byte(3));
  const bool flush = detail.has(kFlush) && from == Type::F32 && to != Type::F16;
  Number number = isFloat(from) ? fromFloat(bits, layoutOf(from), flush) : fromInteger(bits, from);
  if (!isFloat(to)) {
    if (!number.nan) return toInteger(roundedAt(number, 0, rounding), to);
    if (from != Type::F64 && bytesOf(to) < 8) return 0;
    return (isSigned(to) ? ~uint64_t{0} : 1) << (8 * bytesOf(to) - 1);
  }

  if (number.nan && rounding == Rounding::NearestAway) return bits & 0xffffe000;
  const Layout layout = layoutOf(to);
  if (detail.has(kIntegral) && !number.nan) number = roundedAt(number, 0, rounding);
  if (detail.has(kSaturate) && !number.nan && !number.negative && number.significand != 0 && topOf(number) > 0)
    number = {false, 1};
  if (number.nan ? detail.has(kSaturate) : number.negative && detail.has(kSaturate | kRectify)) number = {};
  if (to == Type::F32 && detail.has(kFlush) && isTiny(number, layout, rounding)) number.significand = 0;
  const uint64_t result = number.nan ? nanFrom(bits, from, to) : toFloat(number, layout, rounding, detail.has(kFinite));
  return to == Type::Tf32 ? result << 13 : result;
}

}  // namespace wb::emulator::isa
