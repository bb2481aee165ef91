#include <numbers>

#include "gpu/emulator/isa/special_functions.h"

/// The .approx instructions, as ptxas builds them round the special function unit. Without .ftz it scales subnormal
/// operands into the unit's range, and the result back.
namespace wb::emulator::isa {
namespace {

constexpr float kIntoRange = 0x1p24F;

bool needsScaling(float a, Detail detail) {
  return (asBits(a) & ~kSignBit) < (unit::kLeastNormal & ~detail.maskOf(kFlush));
}

/// `scaleIfHuge` keeps the reciprocal of a huge divisor from being subnormal. Only div.approx does without that.
float byReciprocal(float a, float b, float scaleIfHuge, Detail detail) {
  const float scale = needsScaling(b, detail) ? kIntoRange : std::fabs(b) > 0x1p126F ? scaleIfHuge : 1;
  return canonical(flushed(flushed(flushed(a, detail) * scale, detail) * unit::reciprocal(b * scale), detail));
}

/// A GPU first turns the angle into revolutions, in single precision, which is why large angles lose accuracy.
double reducedAngle(float radians) {
  const double turns = unit::truncated(radians * double{static_cast<float>(std::numbers::inv_pi / 2)});
  return (turns - std::nearbyint(turns)) * 2 * std::numbers::pi;
}

Routine approximateSingle(Form& form) {
  form.flag("ftz", kFlush);
  if (form.is("rcp") && Detail{form.detail}.has(kFlush)) return vectorised([](float a) { return unit::reciprocal(a); });
  if (form.is("rcp")) return vectorised([](float a) { return byReciprocal(1, a, 0.25F, {}); });
  if (form.is("sqrt")) {
    return vectorised([](float a, Detail detail) {
      const float scale = needsScaling(a, detail) ? kIntoRange : 1;
      return canonical(unit::root(a * scale) * (scale == 1 ? 1 : 0x1p-12F));
    });
  }
  if (form.is("rsqrt")) {
    return vectorised([](float a, Detail detail) {
      const float scale = needsScaling(a, detail) ? kIntoRange : 1;
      return canonical(unit::inverseRoot(a * scale) * (scale == 1 ? 1 : 0x1p12F));
    });
  }
  if (form.is("ex2")) {
    return vectorised([](float a, Detail detail) {
      const float scale = a < asFloat(asBits(-126.0F) | detail.maskOf(kFlush)) ? 0.5F : 1;
      const float power = unit::powerOfTwo(a * scale);
      return canonical(power * (scale == 1 ? 1 : power));
    });
  }
  if (form.is("lg2")) {
    return vectorised([](float a, Detail detail) {
      const float scale = needsScaling(a, detail) ? kIntoRange : 1;
      return canonical(unit::logarithm(a * scale) - (scale == 1 ? 0.0F : 24.0F));
    });
  }
  if (form.is("tanh")) return scalar([](float a) { return canonical(std::tanh(a)); });
  if (form.is("sin"))
    return scalar([](float a) {
      return canonical(flushed(a == 0 ? a : std::sin(static_cast<float>(reducedAngle(a))), {kFlush}));
    });
  if (form.is("cos")) return scalar([](float a) { return canonical(std::cos(static_cast<float>(reducedAngle(a)))); });
  if (!form.is("div")) return {};
  if (form.take("full"))
    return vectorised([](float a, float b, Detail detail) { return byReciprocal(a, b, 0.25F, detail); });
  return vectorised([](float a, float b, Detail detail) { return byReciprocal(a, b, 1, detail); });
}

/// The .ftz forms are seeds for Newton's method: they read and write only the upper 32 bits.
template <typename Function>
Routine onUpperHalf(Function /*function*/) {
  return scalar([](double a) {
    const auto coarse = [](uint64_t bits) {
      const bool subnormal = (bits >> 52 & 0x7ff) == 0;
      return bits & ~uint64_t{0} << (subnormal ? 63 : 32);
    };
    // An even power of two is set aside, so that the rest is within a float's range.
    const double upper = asDouble(coarse(asBits(a)));
    const int exponent = std::isnormal(upper) ? std::ilogb(upper) & ~1 : 0;
    const double result = Function{}(static_cast<float>(std::ldexp(upper, -exponent)), exponent);
    return std::isnan(result) ? uint64_t{kNan} << 32 : coarse(asBits(result));
  });
}

}  // namespace

Routine approximateRoutine(Form& form) {
  form.pipe = Pipe::Special;
  if (form.type() == Type::F32) return approximateSingle(form);
  if (!form.take("ftz")) return form.is("rsqrt") ? vectorised([](double a) { return 1 / std::sqrt(a); }) : Routine{};
  if (form.is("rsqrt"))
    return onUpperHalf([](float a, int exponent) { return std::ldexp(double{unit::inverseRoot(a)}, -exponent / 2); });
  return form.is("rcp")
             ? onUpperHalf([](float a, int exponent) { return std::ldexp(double{unit::reciprocal(a)}, -exponent); })
             : Routine{};
}

}  // namespace wb::emulator::isa
