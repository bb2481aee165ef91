#include "gpu/emulator/isa/floats.h"
#include "gpu/emulator/isa/relations.h"

namespace wb::emulator::isa {
namespace {

// The detail: byte 0 holds kFlush, byte 1 the comparison and a truth table, byte 2 the type compared, byte 3 that of
// set's result. Bit 2t + c of the table says how the comparison's outcome t joins the predicate c.

bool isPair(Type type) { return type == Type::F16x2 || type == Type::Bf16x2; }

template <typename T>
bool holds(T a, T b, Detail detail) {
  return (relationOf(a, b) & detail.byte(1)) != 0;
}

template <typename Format>
bool holdsForHalves(uint64_t a, uint64_t b, Detail detail) {
  const auto widened = [&](uint64_t bits) { return Format::widen(Format::flush(bits & 0xffff, detail)); };
  return holds(widened(a), widened(b), detail);
}

bool holdsForBits(uint64_t a, uint64_t b, Detail detail) {
  const auto type = static_cast<Type>(detail.byte(2));
  switch (type) {
    case Type::F16:
    case Type::F16x2: return holdsForHalves<Binary16>(a, b, detail);
    case Type::Bf16:
    case Type::Bf16x2: return holdsForHalves<Brain16>(a, b, detail);
    case Type::F32:
      return holds(flushed(asFloat(static_cast<uint32_t>(a)), detail),
                   flushed(asFloat(static_cast<uint32_t>(b)), detail), detail);
    case Type::F64: return holds(asDouble(a), asDouble(b), detail);
    default: break;
  }
  const uint32_t unused = 64 - 8 * bytesOf(type);
  if (isSigned(type)) return holds(static_cast<int64_t>(a << unused), static_cast<int64_t>(b << unused), detail);
  return holds(a << unused, b << unused, detail);
}

/// setp's two results: the outcome and its opposite, or for a pair the outcome of each half.
std::tuple<bool, bool> outcomes(uint64_t a, uint64_t b, bool c, Detail detail) {
  const auto joined = [&](bool outcome) { return (detail.byte(1) >> (4 + (outcome ? 2 : 0) + (c ? 1 : 0)) & 1) != 0; };
  const bool first = holdsForBits(a, b, detail);
  const bool second = isPair(static_cast<Type>(detail.byte(2))) ? holdsForBits(a >> 16, b >> 16, detail) : !first;
  return {joined(first), joined(second)};
}

uint32_t truthIn(Type type) {
  switch (type) {
    case Type::F32: return asBits(1.0F);
    case Type::F16:
    case Type::F16x2: return Binary16::narrow(1) * 0x10001;
    case Type::Bf16:
    case Type::Bf16x2: return Brain16::narrow(1) * 0x10001;
    default: return 0xffffffff;
  }
}

uint32_t setValue(uint64_t a, uint64_t b, bool c, Detail detail) {
  const auto [first, second] = outcomes(a, b, c, detail);
  const bool upper = isPair(static_cast<Type>(detail.byte(2))) ? second : first;
  return truthIn(static_cast<Type>(detail.byte(3))) & ((first ? 0xffff : 0) | (upper ? 0xffff0000 : 0));
}

Routine plainComparison(Type type) {
  if (type == Type::F32)
    return vectorised(
        [](float a, float b, Detail detail) { return holds(flushed(a, detail), flushed(b, detail), detail); });
  if (type == Type::F64) return vectorised([](double a, double b, Detail detail) { return holds(a, b, detail); });
  return forInteger(
      type, []<typename T>(T) { return vectorised([](T a, T b, Detail detail) { return holds(a, b, detail); }); });
}

Routine selection(Form& form) {
  return forCell(form.type(), [&]<typename T>(T) -> Routine {
    if (form.type(1) == Type::S32) return scalar([](T a, T b, int32_t c) { return c >= 0 ? a : b; });
    if (form.type(1) != Type::F32) return {};
    return scalar([](T a, T b, float c, Detail detail) { return flushed(c, detail) >= 0 ? a : b; });
  });
}

}  // namespace

Routine comparisonRoutine(Form& form) {
  form.flag("ftz", kFlush);
  if (form.is("slct")) return selection(form);
  const bool setsPredicate = form.is("setp");
  const Type type = form.type(setsPredicate ? 0 : 1);
  const uint32_t comparison = takeComparison(form);
  if (comparison == 0) return {};
  form.detail |= comparison << 8;
  if (type == Type::F64) form.pipe = Pipe::Double;
  const auto join = form.takeOneOf({"and", "or", "xor"});
  const size_t results = form.spread(0);
  if (setsPredicate && !join && results == 1) {
    if (const Routine routine = plainComparison(type); routine.compute != nullptr) return routine;
  }

  if (results == 0) return {};
  if (setsPredicate && results == 1) form.operands.insert(form.operands.begin() + 1, Operand{});
  if (!join) form.operands.push_back({.kind = Operand::Kind::Integer, .value = 1});
  const uint32_t outcome = 0b1100;
  const uint32_t c = std::exchange(form.operands.back().negated, false) ? 0b0101 : 0b1010;
  const uint32_t table = std::array{outcome & c, outcome | c, outcome ^ c}[join.value_or(0)];
  form.detail |= table << 12 | static_cast<uint32_t>(type) << 16 | static_cast<uint32_t>(form.type()) << 24;
  return forCell(type, [&]<typename T>(T) {
    if (setsPredicate) return scalar([](T a, T b, bool p, Detail detail) { return outcomes(a, b, p, detail); });
    return scalar([](T a, T b, bool p, Detail detail) { return setValue(a, b, p, detail); });
  });
}

}  // namespace wb::emulator::isa
