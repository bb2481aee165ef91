#include <algorithm>
#include <limits>

#include "gpu/emulator/isa/convert.h"
#include "gpu/emulator/isa/form.h"

/// Chooses the routine for a cvt: vector code for the common ones, convert() for the rest.
namespace wb::emulator::isa {
namespace {

/// Registers may be wider than the types that a cvt names.
template <typename Choose>
Routine forRegisters(const Form& form, Choose choose) {
  const auto from = [&](auto result) {
    return form.holdsDouble(1, form.type(1)) ? choose(result, uint64_t{}) : choose(result, uint32_t{});
  };
  return form.holdsDouble(0, form.type(0)) ? from(uint64_t{}) : from(uint32_t{});
}

/// The low byte of `shape` is the number of bits to keep, and the next says whether they are signed.
template <typename T>
T extended(T value, uint32_t shape) {
  const T mask = ~T{0} >> (8 * sizeof(T) - std::min<size_t>(shape & 0xff, 8 * sizeof(T)));
  const T sign = (mask - (mask >> 1)) * (shape >> 8 & 1);
  return ((value & mask) ^ sign) - sign;
}

Routine betweenIntegers(Form& form) {
  const auto shape = [](Type type) { return 8 * bytesOf(type) | (isSigned(type) ? 0x100 : 0); };
  form.detail = shape(form.type(1)) | shape(form.type(0)) << 16;
  return forRegisters(form, []<typename To, typename From>(To, From) {
    return vectorised(
        [](From a, Detail detail) { return extended(extended(static_cast<To>(a), detail.bits), detail.bits >> 16); });
  });
}

template <Rounding Mode, typename T>
T integral(T value) {
  if constexpr (Mode == Rounding::Nearest) return std::nearbyint(value);
  if constexpr (Mode == Rounding::TowardZero) return std::trunc(value);
  return Mode == Rounding::Down ? std::floor(value) : std::ceil(value);
}

template <typename Integer, typename T>
Integer clampedTo(T whole) {
  using Limits = std::numeric_limits<Integer>;
  constexpr T kBeyond = 2 * static_cast<T>(Integer{1} << (Limits::digits - 1));
  const T above = whole > T{Limits::min()} ? whole : T{Limits::min()};
  const auto inside = static_cast<Integer>(above < kBeyond ? above : 0);
  const Integer nan = sizeof(T) == 8 || sizeof(Integer) == 8 ? Integer{1} << (8 * sizeof(Integer) - 1) : 0;
  const Integer number = above < kBeyond ? inside : Limits::max();
  return std::isnan(whole) ? nan : number;
}

/// The other casts that C++ has.
Routine truncation(Type to, Type from) {
  if (to != Type::U32 && bytesOf(to) != 8) return {};
  return forInteger(to, [&]<typename T>(T) -> Routine {
    if constexpr (sizeof(T) >= 4) {
      if (from == Type::F32) return vectorised([](float a) { return clampedTo<T>(a); });
      if (from == Type::F64) return vectorised([](double a) { return clampedTo<T>(a); });
    }
    return {};
  });
}

template <Rounding Mode>
Routine toWholeNumber(Type to, Type from) {
  if (from == Type::F32 && to == Type::F32)
    return vectorised([](float a, Detail detail) { return canonical(integral<Mode>(flushed(a, detail))); });
  if (from == Type::F32 && to == Type::S32)
    return vectorised([](float a, Detail detail) { return clampedTo<int32_t>(integral<Mode>(flushed(a, detail))); });
  if (from == Type::F64 && to == Type::F64)
    return vectorised([](double a) { return std::isnan(a) ? a + a : integral<Mode>(a); });
  if (from == Type::F64 && to == Type::S32)
    return vectorised([](double a) { return clampedTo<int32_t>(integral<Mode>(a)); });
  return Mode == Rounding::TowardZero ? truncation(to, from) : Routine{};
}

Routine toNearest(Type to, Type from, Detail flags) {
  if (from == Type::F32 && to == Type::F64) {
    if (flags.has(kFlush)) return vectorised([](float a) { return double{finished(a, {kFlush})}; });
    return vectorised([](float a) { return double{a}; });
  }
  if (flags.has(kFlush)) return {};
  if (from == Type::F64 && to == Type::F32) return vectorised([](double a) { return static_cast<float>(a); });
  if (from == Type::F32 && to == Type::F16) return vectorised([](float a) { return Binary16::narrow(a); });
  if (from == Type::F32 && to == Type::Bf16) return vectorised([](float a) { return Brain16::narrow(a); });
  if (from == Type::F16 && to == Type::F32) return vectorised([](uint32_t a) { return canonical(Binary16::widen(a)); });
  if (from == Type::Bf16 && to == Type::F32) return vectorised([](uint32_t a) { return Brain16::widen(a); });
  return forInteger(from, [&]<typename T>(T) {
    if (to == Type::F32) return vectorised([](T a) { return static_cast<float>(a); });
    return to == Type::F64 ? vectorised([](T a) { return static_cast<double>(a); }) : Routine{};
  });
}

Routine commonConversion(const Form& form) {
  const Type to = form.type(0);
  const Type from = form.type(1);
  const Detail detail{form.detail};
  if (form.holdsDouble(0, to) != (bytesOf(to) == 8) || form.holdsDouble(1, from) != (bytesOf(from) == 8)) return {};
  if (from == Type::F32 && to == Type::F32 && !detail.has(kIntegral) && detail.has(kFlush | kSaturate)) {
    return vectorised([](float a, Detail flags) { return finished(a, flags); });
  }
  if (detail.has(kSaturate | kRectify | kFinite)) return {};
  const auto rounding = static_cast<Rounding>(detail.byte(1));
  if (!detail.has(kIntegral)) return rounding == Rounding::Nearest ? toNearest(to, from, detail) : Routine{};
  switch (rounding) {
    case Rounding::Nearest: return toWholeNumber<Rounding::Nearest>(to, from);
    case Rounding::TowardZero: return toWholeNumber<Rounding::TowardZero>(to, from);
    case Rounding::Down: return toWholeNumber<Rounding::Down>(to, from);
    default: return toWholeNumber<Rounding::Up>(to, from);
  }
}

/// The bits of one element of a packed floating-point type, or 0 for any other type.
uint32_t elementBits(Type type) {
  return type == Type::F16x2 || type == Type::Bf16x2 ? 16 : type == Type::E4m3x2 || type == Type::E5m2x2 ? 8 : 0;
}

uint32_t convertPair(uint32_t upper, uint32_t lower, Detail detail) {
  return static_cast<uint32_t>(convert(upper, detail) << elementBits(static_cast<Type>(detail.byte(3))) |
                               convert(lower, detail));
}

/// cvt.pack: two saturated integers, below what is left of the third operand.
Routine packedIntegers(Form& form) {
  if (!form.take("sat") || form.type(1) != Type::S32 || bytesOf(form.type()) > 2) return {};
  form.detail |= kSaturate;
  if (form.operands.size() == 3) form.operands.push_back({.kind = Operand::Kind::Integer});
  return scalar([](uint32_t a, uint32_t b, uint32_t c, Detail detail) {
    const uint32_t bits = 8 * bytesOf(static_cast<Type>(detail.byte(3)));
    const uint64_t mask = (uint64_t{1} << bits) - 1;
    return static_cast<uint32_t>((uint64_t{c} << bits | (convert(a, detail) & mask)) << bits |
                                 (convert(b, detail) & mask));
  });
}

bool isNumber(Type type) {
  return type != Type::Pred && type != Type::B128 && type != Type::Opaque && type != Type::U16x2 && type != Type::S16x2;
}

}  // namespace

Routine conversionRoutine(Form& form) {
  const Type to = form.type(0);
  const Type from = form.type(1);
  if (!isNumber(to) || !isNumber(from) || from == Type::Tf32 || form.operands.size() < 2) return {};
  form.detail = conversionOf(to, from).bits;
  if (form.take("pack")) return packedIntegers(form);
  form.flag("sat", kSaturate);
  if (!isFloat(to) && !isFloat(from)) {
    if (!Detail{form.detail}.has(kSaturate)) return betweenIntegers(form);
  } else {
    form.pipe = Pipe::Special;
    form.flag("ftz", kFlush);
    form.flag("relu", kRectify);
    form.flag("satfinite", kFinite);
    const auto whole = form.takeOneOf({"rni", "rzi", "rmi", "rpi"});
    form.detail |= whole ? kIntegral | *whole << 8 : form.takeOneOf({"rn", "rz", "rm", "rp", "rna"}).value_or(0) << 8;
  }
  if (from == Type::F32 && (form.detail & 0xffff) == 0) {
    if (to == Type::F16x2)
      return vectorised([](float a, float b) { return Binary16::narrow(a) << 16 | Binary16::narrow(b); });
    if (to == Type::Bf16x2)
      return vectorised([](float a, float b) { return Brain16::narrow(a) << 16 | Brain16::narrow(b); });
  }
  if (elementBits(to) != 0 && from == Type::F32)
    return scalar([](float a, float b, Detail detail) { return convertPair(asBits(a), asBits(b), detail); });
  if (elementBits(to) != 0 && elementBits(from) != 0) {
    return scalar([](uint32_t a, Detail detail) {
      return convertPair(a >> elementBits(static_cast<Type>(detail.byte(2))), a, detail);
    });
  }
  if (elementBits(to) != 0 || elementBits(from) != 0) return {};
  if (const Routine common = commonConversion(form); common.compute != nullptr) return common;
  Routine general = forRegisters(form, []<typename To, typename From>(To, From) {
    return scalar([](From a, Detail detail) { return static_cast<To>(convert(a, detail)); });
  });
  if (storageOf(from) == storageOf(general.parameters[1].type)) general.parameters[1].type = from;  // For a constant.
  return general;
}

}  // namespace wb::emulator::isa
