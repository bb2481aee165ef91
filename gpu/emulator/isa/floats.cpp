#include "gpu/emulator/isa/floats.h"

#include <cfenv>

#include "gpu/emulator/isa/form.h"

namespace wb::emulator::isa {
namespace {

/// Runs a routine in the rounding mode that byte 1 of the detail names. The call through a pointer keeps the compiler
/// from moving arithmetic across the change of mode.
template <typename Lambda>
void computeRounded(void* const* slots, LaneMask lanes, uint32_t detail) {
  static constexpr std::array kModes{FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
  const volatile Compute compute = vectorised(Lambda{}).compute;
  std::fesetround(kModes[Detail{detail}.byte(1)]);
  compute(slots, lanes, detail);
  std::fesetround(FE_TONEAREST);
}

template <typename Lambda>
Routine rounded(const Form& form, Lambda lane) {
  Routine routine = vectorised(lane);
  if (Detail{form.detail}.byte(1) != 0) routine.compute = &computeRounded<Lambda>;
  return routine;
}

/// With .ftz, a result is flushed if it is below the least normal number when rounded to a full 24 bits, even where
/// rounding it as a subnormal number would reach that number. The same sum at twice the scale tells.
template <typename Exact, typename... Floats>
float flushingResult(Detail detail, Floats... operands) {
  const float result = Exact{}(1.0F, flushed(operands, detail)...);
  const uint32_t doubled = asBits(Exact{}(2.0F, flushed(operands, detail)...)) & ~kSignBit;
  return finished(doubled < (0x01000000 & detail.maskOf(kFlush)) ? std::copysign(0.0F, result) : result, detail);
}

constexpr auto kFused = [](auto scale, auto a, auto b, auto c) { return std::fma(scale * a, b, scale * c); };

/// `Exact` gives the result times its first argument. A double keeps the payload of a NaN, as the processor's own do.
template <typename T, typename... Same, typename Exact>
Routine arithmetic(Form& form, Exact /*exact*/) {
  form.detail |= form.takeOneOf({"rn", "rz", "rm", "rp"}).value_or(0) << 8;
  if constexpr (std::is_same_v<T, double>) {
    return rounded(form, [](T a, Same... rest) { return Exact{}(1.0, a, rest...); });
  } else {
    form.flag("sat", kSaturate);
    if (form.detail == 0) return vectorised([](T a, Same... rest) { return canonical(Exact{}(1.0F, a, rest...)); });
    return rounded(form, [](T a, Same... rest, Detail detail) { return flushingResult<Exact>(detail, a, rest...); });
  }
}

template <typename T>
Routine fusedDifference(Form& form) {
  form.take("rn");
  form.flag("sat", kSaturate);
  return vectorised([](T a, T b, T c, Detail detail) {
    a = negatedIf(a, detail, kNegateProduct);
    c = negatedIf(c, detail, kNegateAddend);
    if constexpr (std::is_same_v<T, double>) {
      return std::fma(a, b, c);
    } else {
      return flushingResult<decltype(kFused)>(detail, a, b, c);
    }
  });
}

template <typename T>
Routine classification(Form& form) {
  const auto test = form.takeOneOf({"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
  if (!test) return {};
  form.detail = *test;
  return scalar([](T a, Detail detail) {
    const bool subnormal = std::fpclassify(a) == FP_SUBNORMAL;
    return std::array{std::isfinite(a), std::isinf(a), !std::isnan(a), std::isnan(a), std::isfinite(a) && !subnormal,
                      subnormal}[detail.bits];
  });
}

template <typename T>
Routine eitherPrecision(Form& form) {
  if (form.is("add")) return arithmetic<T, T>(form, [](T scale, T a, T b) { return scale * (a + b); });
  if (form.is("sub")) return arithmetic<T, T>(form, [](T scale, T a, T b) { return scale * (a - b); });
  if (form.is("mul")) return arithmetic<T, T>(form, [](T scale, T a, T b) { return scale * a * b; });
  if (form.is("fma") && takeNegations(form)) return fusedDifference<T>(form);
  if (form.is("fma") || form.is("mad")) return arithmetic<T, T, T>(form, kFused);
  if (form.is("copysign")) return vectorised([](T sign, T magnitude) { return std::copysign(magnitude, sign); });
  if (form.is("testp")) return classification<T>(form);
  form.pipe = Pipe::Special;
  if (form.is("div")) return arithmetic<T, T>(form, [](T scale, T a, T b) { return scale * a / b; });
  if (form.is("rcp")) return arithmetic<T>(form, [](T scale, T a) { return scale / a; });
  if (form.is("sqrt")) return arithmetic<T>(form, [](T scale, T a) { return scale * std::sqrt(a); });
  return {};
}

Routine singlePrecision(Form& form) {
  form.pipe = Pipe::Single;
  form.flag("ftz", kFlush);
  if (form.is("abs"))
    return vectorised([](float a, Detail detail) { return canonical(flushed(std::fabs(a), detail)); });
  if (form.is("neg")) return vectorised([](float a, Detail detail) { return canonical(flushed(-a, detail)); });
  if (!form.is("min") && !form.is("max")) return eitherPrecision<float>(form);
  form.flag("NaN", kKeepNan);
  if (form.take("xorsign")) form.flag("abs", kXorSign);
  if (form.is("min"))
    return vectorised([](float a, float b, Detail detail) {
      return extremeOf<false>(flushed(a, detail), flushed(b, detail), detail);
    });
  return vectorised(
      [](float a, float b, Detail detail) { return extremeOf<true>(flushed(a, detail), flushed(b, detail), detail); });
}

Routine doublePrecision(Form& form) {
  form.pipe = Pipe::Double;
  // A GPU does these two with an addition, so a NaN becomes quiet and keeps its sign.
  if (form.is("abs")) return vectorised([](double a) { return std::isnan(a) ? a + a : std::fabs(a); });
  if (form.is("neg")) return vectorised([](double a) { return std::isnan(a) ? a + a : -a; });
  if (form.is("min")) return vectorised([](double a, double b) { return extremeOf<false>(a, b); });
  if (form.is("max")) return vectorised([](double a, double b) { return extremeOf<true>(a, b); });
  return eitherPrecision<double>(form);
}

}  // namespace

Routine floatRoutine(Form& form) { return form.type() == Type::F32 ? singlePrecision(form) : doublePrecision(form); }

}  // namespace wb::emulator::isa
