#include "gpu/emulator/isa/convert.h"
#include "gpu/emulator/isa/special_functions.h"

/// Arithmetic on f16 and bf16, done in single precision, which is wide enough that rounding twice does no harm.
namespace wb::emulator::isa {
namespace {

/// a × b + c, with the last bit set if any was lost, so that a later rounding to 16 bits is still right.
float fusedToOdd(float a, float b, float c) {
  const double product = double{a} * b;
  const double sum = product + c;
  const double fromC = sum - product;
  const double lostInSum = (product - (sum - fromC)) + (c - fromC);
  const auto nearest = static_cast<float>(sum);
  const double lost = (sum - nearest) + lostInSum;
  const uint32_t bits = asBits(nearest);
  const uint32_t beyond = static_cast<uint32_t>(asBits(lost) >> 32 ^ bits) >> 31;
  const uint32_t inexact =
      static_cast<uint32_t>(std::fabs(lost) > 0) & static_cast<uint32_t>((bits & kInfinity) != kInfinity);
  return asFloat((bits - (beyond & inexact)) | inexact);
}

template <typename>
using Packed = uint32_t;

template <typename Format, bool Pair, typename... Floats, typename Exact>
auto onHalves(Exact /*exact*/) {
  return [](Packed<Floats>... pairs, Detail detail) {
    const auto half = [&](int shift) {
      const float exact = Exact{}(Format::widen(Format::flush(pairs >> shift & 0xffff, detail))..., detail);
      const bool tiny = (asBits(exact) & ~kSignBit) < (Format::kLeastKept & detail.maskOf(kFlush));
      return Format::narrow(limited(tiny ? std::copysign(0.0F, exact) : exact, detail)) << shift;
    };
    return half(0) | (Pair ? half(16) : 0);
  };
}

using F = float;

/// Toward zero, except that what overflows still becomes infinite.
template <typename Format>
float truncatedTo(float value) {
  constexpr Type kType = std::is_same_v<Format, Binary16> ? Type::F16 : Type::Bf16;
  if (std::isinf(Format::widen(Format::narrow(value)))) return value;
  return Format::widen(
      static_cast<uint32_t>(convert(asBits(value), conversionOf(kType, Type::F32, Rounding::TowardZero))));
}

/// One routine serves a pair and a single number, whose upper half nobody reads.
template <typename Format>
Routine functionIn(Form& form) {
  if (form.is("abs")) return vectorised(onHalves<Format, true, F>([](F a, Detail) { return std::fabs(a); }));
  if (form.is("neg")) return vectorised(onHalves<Format, true, F>([](F a, Detail) { return -a; }));
  if (form.is("min") || form.is("max")) {
    form.flag("NaN", kKeepNan);
    if (form.take("xorsign")) form.flag("abs", kXorSign);
    if (form.is("min"))
      return vectorised(
          onHalves<Format, true, F, F>([](F a, F b, Detail detail) { return extremeOf<false>(a, b, detail); }));
    return vectorised(
        onHalves<Format, true, F, F>([](F a, F b, Detail detail) { return extremeOf<true>(a, b, detail); }));
  }
  if (form.take("approx")) {
    form.pipe = Pipe::Special;
    if (form.is("ex2"))
      return scalar(onHalves<Format, true, F>([](F a, Detail) { return truncatedTo<Format>(unit::powerOfTwo(a)); }));
    return form.is("tanh") ? scalar(onHalves<Format, true, F>([](F a, Detail) { return std::tanh(a); })) : Routine{};
  }
  return {};
}

template <typename Format, bool Pair>
Routine arithmeticIn(Form& form) {
  form.flag("ftz", kFlush);
  if (!form.is("add") && !form.is("sub") && !form.is("mul") && !form.is("fma")) return functionIn<Format>(form);
  form.take("rn");
  form.flag("relu", kRectify);
  if (!Detail{form.detail}.has(kRectify)) form.flag("sat", kSaturate);
  if (form.is("add")) return vectorised(onHalves<Format, Pair, F, F>([](F a, F b, Detail) { return a + b; }));
  if (form.is("sub")) return vectorised(onHalves<Format, Pair, F, F>([](F a, F b, Detail) { return a - b; }));
  if (form.is("mul")) return vectorised(onHalves<Format, Pair, F, F>([](F a, F b, Detail) { return a * b; }));
  takeNegations(form);
  return vectorised(onHalves<Format, Pair, F, F, F>([](F a, F b, F c, Detail detail) {
    return fusedToOdd(negatedIf(a, detail, kNegateProduct), b, negatedIf(c, detail, kNegateAddend));
  }));
}

}  // namespace

Routine halfRoutine(Form& form) {
  form.pipe = Pipe::Half;
  switch (form.type()) {
    case Type::F16: return arithmeticIn<Binary16, false>(form);
    case Type::F16x2: return arithmeticIn<Binary16, true>(form);
    case Type::Bf16: return arithmeticIn<Brain16, false>(form);
    default: return arithmeticIn<Brain16, true>(form);
  }
}

}  // namespace wb::emulator::isa
