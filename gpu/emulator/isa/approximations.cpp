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

constexpr uint64_t kUpperHalf = ~uint64_t{0} << 32;

/// The unit's result for the upper 32 bits of a normal double: a seed for Newton's method.
template <bool Root>
double seedOf(double a) {
  // An even power of two is set aside, so that the rest is a float from 1 to 4.
  const int64_t exponent = (static_cast<int64_t>(asBits(a) >> 52 & 0x7ff) - 1023) & ~1;
  const auto rest = static_cast<float>(asDouble((asBits(a) & kUpperHalf) - static_cast<uint64_t>(exponent << 52)));
  const double seed = Root ? unit::inverseRoot(rest) : unit::reciprocal(rest);
  return asDouble((asBits(seed) - static_cast<uint64_t>(exponent << (Root ? 51 : 52))) & kUpperHalf);
}

template <bool Root>
Routine seeding() {
  return scalar([](double whole) {
    const double a = asDouble(asBits(whole) & kUpperHalf);
    if (std::isnan(a) || (Root && a <= -0x1p-1022)) return asDouble(uint64_t{kNan} << 32);
    if (std::fabs(a) < 0x1p-1022) return std::copysign(HUGE_VAL, a);
    return std::isinf(a) || (!Root && std::fabs(a) > 0x1p1022) ? std::copysign(0.0, a) : seedOf<Root>(a);
  });
}

/// The seed, and one step of third order.
double refinedInverseRoot(double a) {
  if (!(a > 0) || std::isinf(a)) return 1 / std::sqrt(a);
  const bool subnormal = a < 0x1p-1022;
  const double normal = subnormal ? a * 0x1p54 : a;
  const double seed = seedOf<true>(normal);
  const double error = std::fma(normal, -(seed * seed), 1);
  return std::fma(std::fma(error, 0.375, 0.5), seed * error, seed) * (subnormal ? 0x1p27 : 1);
}

}  // namespace

Routine approximateRoutine(Form& form) {
  form.pipe = Pipe::Special;
  if (form.type() == Type::F32) return approximateSingle(form);
  if (form.is("rsqrt"))
    return form.take("ftz") ? seeding<true>() : vectorised([](double a) { return refinedInverseRoot(a); });
  return form.is("rcp") && form.take("ftz") ? seeding<false>() : Routine{};
}

}  // namespace wb::emulator::isa
