#include <algorithm>

#include "gpu/emulator/isa/floats.h"

namespace wb::emulator {
namespace {

using namespace isa;

template <typename T, typename Lambda>
Combine combining(Lambda /*lambda*/) {
  return [](uint64_t old, uint64_t b, uint64_t /*c*/) -> uint64_t {
    return static_cast<std::make_unsigned_t<T>>(Lambda{}(static_cast<T>(old), static_cast<T>(b)));
  };
}

template <typename T>
Combine forUnsigned(const Instruction& instruction) {
  using Signed = std::make_signed_t<T>;
  const bool withSign = isSigned(instruction.types().back());
  const auto least = [](auto a, auto b) { return std::min(a, b); };
  const auto most = [](auto a, auto b) { return std::max(a, b); };
  if (instruction.has("add")) return combining<T>([](T a, T b) { return a + b; });
  if (instruction.has("and")) return combining<T>([](T a, T b) { return a & b; });
  if (instruction.has("or")) return combining<T>([](T a, T b) { return a | b; });
  if (instruction.has("xor")) return combining<T>([](T a, T b) { return a ^ b; });
  if (instruction.has("exch")) return combining<T>([](T, T b) { return b; });
  if (instruction.has("inc")) return combining<T>([](T a, T b) { return a >= b ? 0 : a + 1; });
  if (instruction.has("dec")) return combining<T>([](T a, T b) { return a == 0 || a > b ? b : a - 1; });
  if (instruction.has("min")) return withSign ? combining<Signed>(least) : combining<T>(least);
  if (instruction.has("max")) return withSign ? combining<Signed>(most) : combining<T>(most);
  if (!instruction.has("cas")) return nullptr;
  return [](uint64_t old, uint64_t b, uint64_t c) -> uint64_t {
    return static_cast<T>(static_cast<T>(old) == static_cast<T>(b) ? c : old);
  };
}

template <typename Format, typename T, typename Exact>
Combine combiningHalves(Exact /*exact*/) {
  return combining<T>([](uint32_t a, uint32_t b) {
    const auto half = [&](int shift) {
      return Format::narrow(Exact{}(Format::widen(a >> shift), Format::widen(b >> shift))) << shift;
    };
    return half(0) | half(16);
  });
}

template <typename Format, typename T>
Combine forHalves(const Instruction& instruction) {
  if (instruction.has("add")) return combiningHalves<Format, T>([](float a, float b) { return a + b; });
  if (instruction.has("min"))
    return combiningHalves<Format, T>([](float a, float b) { return extremeOf<false>(a, b); });
  if (instruction.has("max")) return combiningHalves<Format, T>([](float a, float b) { return extremeOf<true>(a, b); });
  return nullptr;
}

template <uint32_t Flags>
Combine singleSum() {
  return combining<uint32_t>([](uint32_t a, uint32_t b) {
    return asBits(canonical(flushed(flushed(asFloat(a), {Flags}) + flushed(asFloat(b), {Flags}), {Flags})));
  });
}

}  // namespace

Combine findCombine(const Instruction& instruction, Space space) {
  const std::vector<Type> types = instruction.types();
  if (types.size() != 1) return nullptr;
  switch (types[0]) {
    case Type::B16: return forUnsigned<uint16_t>(instruction);
    case Type::B32:
    case Type::U32:
    case Type::S32: return forUnsigned<uint32_t>(instruction);
    case Type::B64:
    case Type::U64:
    case Type::S64: return forUnsigned<uint64_t>(instruction);
    case Type::F16: return forHalves<Binary16, uint16_t>(instruction);
    case Type::F16x2: return forHalves<Binary16, uint32_t>(instruction);
    case Type::Bf16: return forHalves<Brain16, uint16_t>(instruction);
    case Type::Bf16x2: return forHalves<Brain16, uint32_t>(instruction);
    case Type::F32:
      if (!instruction.has("add")) return nullptr;
      return space == Space::Shared ? singleSum<0>() : singleSum<kFlush>();
    case Type::F64:
      if (!instruction.has("add")) return nullptr;
      return combining<uint64_t>([](uint64_t a, uint64_t b) { return asBits(asDouble(a) + asDouble(b)); });
    default: return nullptr;
  }
}

}  // namespace wb::emulator
