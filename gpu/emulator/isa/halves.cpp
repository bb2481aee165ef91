#include "gpu/emulator/isa/floats.h"
#include "gpu/emulator/isa/form.h"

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

/// One routine serves a pair and a single number, whose upper half nobody reads.
template <typename Format, typename... Floats, typename Exact>
auto onBothHalves(Exact /*exact*/) {
  return [](Packed<Floats>... pairs, Detail detail) {
    const auto half = [&](int shift) {
      const float exact = Exact{}(Format::widen(Format::flush(pairs >> shift & 0xffff, detail))..., detail);
      return Format::flush(Format::narrow(limited(exact, detail)), detail) << shift;
    };
    return half(0) | half(16);
  };
}

template <typename Format>
Routine inFormat(Form& form) {
  using F = float;
  form.flag("ftz", kFlush);
  if (form.is("abs")) return scalar(onBothHalves<Format, F>([](F a, Detail) { return std::fabs(a); }));
  if (form.is("neg")) return scalar(onBothHalves<Format, F>([](F a, Detail) { return -a; }));
  if (form.is("min") || form.is("max")) {
    form.flag("NaN", kKeepNan);
    if (form.take("xorsign")) form.flag("abs", kXorSign);
    if (form.is("min"))
      return scalar(onBothHalves<Format, F, F>([](F a, F b, Detail detail) { return extremeOf<false>(a, b, detail); }));
    return scalar(onBothHalves<Format, F, F>([](F a, F b, Detail detail) { return extremeOf<true>(a, b, detail); }));
  }
  if (form.take("approx")) {
    form.pipe = Pipe::Special;
    if (form.is("ex2")) return scalar(onBothHalves<Format, F>([](F a, Detail) { return std::exp2(a); }));
    return form.is("tanh") ? scalar(onBothHalves<Format, F>([](F a, Detail) { return std::tanh(a); })) : Routine{};
  }
  form.take("rn");
  if (!form.take("relu")) {
    form.flag("sat", kSaturate);
  } else {
    form.detail |= kRectify;
  }
  if (form.is("add")) return vectorised(onBothHalves<Format, F, F>([](F a, F b, Detail) { return a + b; }));
  if (form.is("sub")) return vectorised(onBothHalves<Format, F, F>([](F a, F b, Detail) { return a - b; }));
  if (form.is("mul")) return vectorised(onBothHalves<Format, F, F>([](F a, F b, Detail) { return a * b; }));
  if (!form.is("fma")) return {};
  takeNegations(form);
  return vectorised(onBothHalves<Format, F, F, F>([](F a, F b, F c, Detail detail) {
    return fusedToOdd(negatedIf(a, detail, kNegateProduct), b, negatedIf(c, detail, kNegateAddend));
  }));
}

}  // namespace

Routine halfRoutine(Form& form) {
  form.pipe = Pipe::Half;
  return form.type() == Type::F16 || form.type() == Type::F16x2 ? inFormat<Binary16>(form) : inFormat<Brain16>(form);
}

}  // namespace wb::emulator::isa
