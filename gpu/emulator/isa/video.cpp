#include <algorithm>
#include <cstdlib>

#include "gpu/emulator/isa/relations.h"

namespace wb::emulator::isa {
namespace {

// The detail: byte 0 holds these flags, byte 1 the Step and the Then, byte 2 the parts of a and b, byte 3 the
// comparison.
constexpr uint32_t kSignedResult = 1;
constexpr uint32_t kSignedA = 2;
constexpr uint32_t kSignedB = 4;
constexpr uint32_t kSaturates = 8;
constexpr uint32_t kWraps = 16;
constexpr uint32_t kUpperBytes = 32;

enum class Step : uint8_t { Add, Subtract, Difference, Minimum, Maximum, Average, Left, Right, Compare };
enum class Then : uint8_t { Nothing, Add, Minimum, Maximum };

int64_t fieldOf(uint32_t word, uint32_t number, uint32_t bits, bool isSigned) {
  const uint64_t top = uint64_t{word} >> number * bits << (64 - bits);
  return isSigned ? static_cast<int64_t>(top) >> (64 - bits) : static_cast<int64_t>(top >> (64 - bits));
}

/// Part 0 is the whole word, 1 to 4 are its bytes, 5 and 6 its halves.
int64_t partOf(uint32_t word, uint32_t part, bool isSigned) {
  return part == 0   ? fieldOf(word, 0, 32, isSigned)
         : part <= 4 ? fieldOf(word, part - 1, 8, isSigned)
                     : fieldOf(word, part - 5, 16, isSigned);
}

int64_t videoStep(int64_t a, int64_t b, uint32_t bits, Detail detail) {
  const int64_t shift = detail.has(kWraps) ? b & 31 : std::clamp<int64_t>(b, 0, 32);
  int64_t result = 0;
  switch (static_cast<Step>(detail.byte(1) & 15)) {
    case Step::Add: result = a + b; break;
    case Step::Subtract: result = a - b; break;
    case Step::Difference: result = std::abs(a - b); break;
    case Step::Minimum: result = std::min(a, b); break;
    case Step::Maximum: result = std::max(a, b); break;
    case Step::Average: result = (a + b + (a + b >= 0 ? 1 : 0)) >> 1; break;
    case Step::Left: result = a << shift; break;
    case Step::Right: result = a >> shift; break;
    case Step::Compare: result = (relationOf(a, b) & detail.byte(3)) != 0 ? 1 : 0; break;
  }
  if (!detail.has(kSaturates)) return result;
  const int64_t lowest = detail.has(kSignedResult) ? -(int64_t{1} << (bits - 1)) : 0;
  return std::clamp(result, lowest, lowest + (int64_t{1} << bits) - 1);
}

Then thenOf(Detail detail) { return static_cast<Then>(detail.byte(1) >> 4); }

uint32_t onOnePart(uint32_t a, uint32_t b, uint32_t c, Detail detail) {
  const int64_t result = videoStep(partOf(a, detail.byte(2) & 15, detail.has(kSignedA)),
                                   partOf(b, detail.byte(2) >> 4, detail.has(kSignedB)), 32, detail);
  const int64_t other = partOf(c, 0, detail.has(kSignedResult));
  switch (thenOf(detail)) {
    case Then::Add: return static_cast<uint32_t>(result) + c;
    case Then::Minimum: return static_cast<uint32_t>(std::min(result, other));
    case Then::Maximum: return static_cast<uint32_t>(std::max(result, other));
    default: return static_cast<uint32_t>(result);
  }
}

template <uint32_t Bits>
Routine onEveryPart() {
  return scalar([](uint32_t a, uint32_t b, uint32_t c, Detail detail) {
    uint32_t merged = 0;
    for (uint32_t part = 0; part < 32 / Bits; ++part) {
      const auto result = static_cast<uint32_t>(videoStep(fieldOf(a, part, Bits, detail.has(kSignedA)),
                                                          fieldOf(b, part, Bits, detail.has(kSignedB)), Bits, detail));
      merged |= (result & ((1U << Bits) - 1)) << part * Bits;
      c += result;
    }
    return thenOf(detail) == Then::Add ? c : merged;
  });
}

/// dp4a multiplies bytes by bytes; dp2a halves by the lower or upper two bytes.
template <uint32_t Bits>
Routine dotProduct() {
  return scalar([](uint32_t a, uint32_t b, uint32_t c, Detail detail) {
    for (uint32_t part = 0; part < 32 / Bits; ++part) {
      const int64_t byte = fieldOf(b, part + (detail.has(kUpperBytes) ? 2 : 0), 8, detail.has(kSignedB));
      c += static_cast<uint32_t>(fieldOf(a, part, Bits, detail.has(kSignedA)) * byte);
    }
    return c;
  });
}

template <size_t Count>
std::optional<uint32_t> positionIn(const std::array<std::string_view, Count>& names, std::string_view name) {
  const auto* found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional(static_cast<uint32_t>(found - names.begin()));
}

}  // namespace

Routine videoRoutine(Form& form) {
  const size_t types = form.typeCount();
  if (types < 2 || form.operands.size() < 3) return {};
  form.detail = (types == 3 && isSigned(form.type()) ? kSignedResult : 0) |
                (isSigned(form.type(types - 2)) ? kSignedA : 0) | (isSigned(form.type(types - 1)) ? kSignedB : 0);
  if (form.is("dp4a")) return dotProduct<8>();
  if (form.is("dp2a")) {
    if (!form.take("lo")) form.flag("hi", kUpperBytes);
    return dotProduct<16>();
  }

  std::string_view name = form.opcode();
  const char parts = name.back();
  if (parts == '2' || parts == '4') name.remove_suffix(1);
  const auto step = positionIn<9>({"vadd", "vsub", "vabsdiff", "vmin", "vmax", "vavrg", "vshl", "vshr", "vset"}, name);
  if (!step) return {};
  form.flag("sat", kSaturates);
  if (!form.take("clamp")) form.flag("wrap", kWraps);
  form.detail |= *step << 8 | form.takeOneOf({"", "add", "min", "max"}).value_or(0) << 12 | takeComparison(form) << 24;
  if (parts == '2') return onEveryPart<16>();
  if (parts == '4') return onEveryPart<8>();

  for (size_t source = 0; source < 2; ++source) {
    const auto part =
        positionIn<7>({"", "b0", "b1", "b2", "b3", "h0", "h1"}, std::exchange(form.operands[1 + source].selector, {}));
    if (!part) return {};
    form.detail |= *part << (16 + 4 * source);
  }
  if (form.operands.size() == 3) form.operands.push_back({.kind = Operand::Kind::Integer});
  return scalar([](uint32_t a, uint32_t b, uint32_t c, Detail detail) { return onOnePart(a, b, c, detail); });
}

}  // namespace wb::emulator::isa
