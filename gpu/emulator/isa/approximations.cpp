#include <numbers>

#include "gpu/emulator/isa/floats.h"
#include "gpu/emulator/isa/form.h"

/// The .approx instructions. A GPU interpolates in tables that are not published, so these results are as near to the
/// true ones as is cheap, and may differ from a GPU's in the last bits.
namespace wb::emulator::isa {
namespace {

float powerOfTwo(float exponent) {
  const double above = exponent > -200 ? exponent : -200;
  const double x = above < 200 ? above : 200;
  constexpr double kShifter = 0x1.8p52;  // Adding it leaves the nearest integer in the low bits.
  const double shifted = x + kShifter;
  const double t = (x - (shifted - kShifter)) * std::numbers::ln2;
  const double series =
      1 +
      t * (1 + t * (1. / 2 + t * (1. / 6 + t * (1. / 24 + t * (1. / 120 +
                                                               t * (1. / 720 + t * (1. / 5040 + t * (1. / 40320))))))));
  const auto power = static_cast<float>(asDouble(asBits(series) + (asBits(shifted) << 52)));
  return std::isnan(exponent) ? exponent : power;
}

/// A GPU first turns the angle into revolutions, in single precision, which is why large angles lose accuracy.
double reducedAngle(float radians) {
  const double exact = radians * double{static_cast<float>(std::numbers::inv_pi / 2)};
  const double turns = asDouble(asBits(exact) & ~uint64_t{0} << 29);
  return (turns - std::nearbyint(turns)) * 2 * std::numbers::pi;
}

/// A GPU's reciprocal is never subnormal. It scales a tiny divisor, and for div.full a huge one, to get round that.
float byReciprocal(float a, float b, float scaleIfHuge, Detail detail) {
  const float size = std::fabs(b);
  const float scale = size < 0x1p-126F ? 0x1p24F : size > 0x1p126F ? scaleIfHuge : 1;
  const float reciprocal = flushed(1 / (flushed(b, detail) * scale), {kFlush});
  return canonical(flushed(flushed(flushed(a, detail) * scale, detail) * reciprocal, detail));
}

template <typename Exact>
auto withFlushing(Exact /*exact*/) {
  return [](float a, Detail detail) { return canonical(flushed(Exact{}(flushed(a, detail)), detail)); };
}

Routine approximateSingle(Form& form) {
  form.flag("ftz", kFlush);
  if (form.is("rcp")) return vectorised(withFlushing([](float a) { return 1 / a; }));
  if (form.is("sqrt")) return vectorised(withFlushing([](float a) { return std::sqrt(a); }));
  if (form.is("rsqrt"))
    return vectorised(withFlushing([](float a) { return static_cast<float>(1 / std::sqrt(double{a})); }));
  if (form.is("ex2")) return vectorised(withFlushing([](float a) { return powerOfTwo(a); }));
  if (form.is("lg2")) return scalar(withFlushing([](float a) { return std::log2(a); }));
  if (form.is("tanh")) return scalar(withFlushing([](float a) { return std::tanh(a); }));
  if (form.is("sin") || form.is("cos")) form.detail |= kFlush;
  if (form.is("sin"))
    return scalar(withFlushing([](float a) { return a == 0 ? a : std::sin(static_cast<float>(reducedAngle(a))); }));
  if (form.is("cos"))
    return scalar(withFlushing([](float a) { return std::cos(static_cast<float>(reducedAngle(a))); }));
  if (!form.is("div")) return {};
  if (form.take("full"))
    return vectorised([](float a, float b, Detail detail) { return byReciprocal(a, b, 0.25F, detail); });
  return vectorised([](float a, float b, Detail detail) { return byReciprocal(a, b, 1, detail); });
}

/// The .ftz forms are seeds for Newton's method: they read and write only the upper 32 bits.
template <typename Exact>
Routine onUpperHalf(Exact /*exact*/) {
  return scalar([](double a) {
    const auto coarse = [](uint64_t bits) {
      const bool subnormal = (bits >> 52 & 0x7ff) == 0;
      return bits & ~uint64_t{0} << (subnormal ? 63 : 32);
    };
    const double result = Exact{}(asDouble(coarse(asBits(a))));
    return std::isnan(result) ? uint64_t{kNan} << 32 : coarse(asBits(result));
  });
}

}  // namespace

Routine approximateRoutine(Form& form) {
  form.pipe = Pipe::Special;
  if (form.type() == Type::F32) return approximateSingle(form);
  const auto inverseRoot = [](double a) { return 1 / std::sqrt(a); };
  if (form.is("rsqrt")) return form.take("ftz") ? onUpperHalf(inverseRoot) : vectorised(inverseRoot);
  return form.is("rcp") && form.take("ftz") ? onUpperHalf([](double a) { return 1 / a; }) : Routine{};
}

}  // namespace wb::emulator::isa
