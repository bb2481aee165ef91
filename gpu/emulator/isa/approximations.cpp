#include <cfloat>
#include <numbers>

#include "gpu/emulator/isa/special_functions.h"

/// The .approx instructions, as ptxas builds them round the special function unit. Without .ftz it scales subnormal
/// operands into the unit's range, and the result back.
namespace wb::emulator::isa {
namespace {

constexpr float kIntoRange = 0x1p24F;

float either(bool condition, float one, float other = 1) {
  return asFloat(unit::choose(condition, asBits(one), asBits(other)));
}

bool needsScaling(float a, Detail detail) {
  return (asBits(a) & ~kSignBit) < (unit::kLeastNormal & ~detail.maskOf(kFlush));
}

float inRange(float a, Detail detail) { return a * either(needsScaling(a, detail), kIntoRange); }

/// `scaleIfHuge` keeps the reciprocal of a huge divisor from being subnormal. Only div.approx does without that.
float byReciprocal(float a, float b, float scaleIfHuge, Detail detail) {
  const float scale = either(needsScaling(b, detail), kIntoRange, either(std::fabs(b) > 0x1p126F, scaleIfHuge));
  return canonical(flushed(flushed(flushed(a, detail) * scale, detail) * unit::reciprocal(b * scale), detail));
}

float powerOfTwo(float a, Detail detail) {
  const bool tiny = a < asFloat(asBits(-126.0F) | detail.maskOf(kFlush));  // With .ftz the limit is a NaN.
  const float power = unit::powerOfTwo(a * either(tiny, 0.5F));
  return canonical(power * either(tiny, power));
}

/// A GPU first converts the angle to turns, in single precision, which is why large angles lose accuracy.
float inTurns(float radians) { return unit::truncated(radians * double{static_cast<float>(std::numbers::inv_pi / 2)}); }

Routine approximateSingle(Form& form) {
  form.flag("ftz", kFlush);
  if (form.is("rcp") && Detail{form.detail}.has(kFlush)) return vectorised([](float a) { return unit::reciprocal(a); });
  if (form.is("rcp")) return vectorised([](float a) { return byReciprocal(1, a, 0.25F, {}); });
  if (form.is("sqrt"))
    return vectorised([](float a, Detail detail) {
      return canonical(unit::root(inRange(a, detail)) * either(needsScaling(a, detail), 0x1p-12F));
    });
  if (form.is("rsqrt"))
    return vectorised([](float a, Detail detail) {
      return canonical(unit::inverseRoot(inRange(a, detail)) * either(needsScaling(a, detail), 0x1p12F));
    });
  if (form.is("lg2"))
    return vectorised([](float a, Detail detail) {
      return canonical(unit::logarithm(inRange(a, detail)) - either(needsScaling(a, detail), 24, 0));
    });
  if (form.is("ex2")) return vectorised([](float a, Detail detail) { return powerOfTwo(a, detail); });
  // The one function here that is not the GPU's to the bit. The GPU's own error is up to 2^-11 of the result.
  if (form.is("tanh")) return scalar([](float a) { return canonical(std::tanh(a)); });
  if (form.is("sin")) return vectorised([](float a) { return unit::sine<false>(inTurns(a)); });
  if (form.is("cos")) return vectorised([](float a) { return unit::sine<true>(inTurns(a)); });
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
  const double scale = either(a < 0x1p-1022, 0x1p27F);
  const double normal = a * scale * scale;
  const double seed = seedOf<true>(normal);
  const double error = std::fma(normal, -(seed * seed), 1);
  const uint64_t refined = asBits(std::fma(std::fma(error, 0.375, 0.5), seed * error, seed) * scale);
  const uint64_t special = 0 - uint64_t{asBits(a) - 1 >= asBits(DBL_MAX)};
  return asDouble((refined & ~special) | (asBits(1 / std::sqrt(a)) & special));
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
