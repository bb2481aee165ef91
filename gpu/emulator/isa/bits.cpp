#include <algorithm>

#include "gpu/emulator/isa/form.h"

namespace wb::emulator::isa {
namespace {

constexpr uint32_t kNotFound = 0xffffffff;
constexpr uint32_t kClamp = 1;
constexpr uint32_t kShiftAmount = 2;

template <typename T>
constexpr uint32_t kBitsOf = 8 * sizeof(T);

template <typename T>
T lowOnes(uint32_t count) {
  return ((T{1} << (count & (kBitsOf<T> - 1))) - 1) | (0 - T{count >= kBitsOf<T>});
}

/// Bit 4a + 2b + c of `table` is the result for those three bits.
uint32_t lookUp(uint32_t a, uint32_t b, uint32_t c, Detail table) {
  const auto choose = [](uint32_t selector, uint32_t one, uint32_t zero) {
    return (selector & one) | (~selector & zero);
  };
  const auto byC = [&](int row) { return choose(c, table.maskOf(2U << row), table.maskOf(1U << row)); };
  return choose(a, choose(b, byC(6), byC(4)), choose(b, byC(2), byC(0)));
}

void combinePredicates(void* const* slots, LaneMask lanes, uint32_t table) {
  writeLanes(slots[0],
             lookUp(*static_cast<const LaneMask*>(slots[1]), *static_cast<const LaneMask*>(slots[2]), 0, {table}),
             lanes);
}

Routine predicateLogic(Form& form) {
  if (form.is("not") && form.operands.size() == 2)
    form.operands.push_back({.kind = Operand::Kind::Integer, .value = 1});
  if (form.operands.size() != 3) return {};
  const uint32_t a = std::exchange(form.operands[1].negated, false) ? 0x0f : 0xf0;
  const uint32_t b = std::exchange(form.operands[2].negated, false) ? 0x33 : 0xcc;
  if (!form.is("and") && !form.is("or") && !form.is("xor") && !form.is("not")) return {};
  form.detail = form.is("and") ? a & b : form.is("or") ? a | b : a ^ b;
  return {&combinePredicates, {parameterOf<bool>(), parameterOf<bool>(), parameterOf<bool>()}, 1, 3};
}

template <typename T>
Routine wholeCells(const Form& form) {
  if (form.is("and")) return vectorised([](T a, T b) { return a & b; });
  if (form.is("or")) return vectorised([](T a, T b) { return a | b; });
  if (form.is("xor")) return vectorised([](T a, T b) { return a ^ b; });
  if (form.is("not")) return vectorised([](T a) { return ~a; });
  if (form.is("shl")) {
    return vectorised(
        [](T a, uint32_t count) { return a << (T{count} & (kBitsOf<T> - 1)) & (0 - T{T{count} < kBitsOf<T>}); });
  }
  if (bytesOf(form.type()) < 4) return {};
  if (form.is("popc")) return scalar([](T a) { return std::popcount(a); });
  if (form.is("clz")) return scalar([](T a) { return std::countl_zero(a); });
  if (form.is("brev")) {
    return scalar([](T a) {
      T pattern = ~T{0};
      for (uint32_t width = kBitsOf<T> / 2; width > 0; width /= 2) {
        pattern ^= pattern << width;
        a = (a >> width & pattern) | (a & pattern) << width;
      }
      return a;
    });
  }
  if (!form.is("bfi")) return {};
  return scalar([](T field, T base, uint8_t position, uint8_t length) {
    if (position >= kBitsOf<T>) return base;
    const T mask = lowOnes<T>(length) << position;
    return (base & ~mask) | (field << position & mask);
  });
}

template <typename T>
Cell<T> shiftRight(T a, uint32_t count) {
  using Extended = std::conditional_t<std::is_signed_v<T>, std::make_signed_t<Cell<T>>, Cell<T>>;
  constexpr Cell<T> kLast = kBitsOf<Cell<T>> - 1;
  const Cell<T> amount = count;
  const Cell<T> shifted = cellOf(Extended{a} >> (amount < kLast ? amount : kLast));
  return std::is_signed_v<T> ? shifted : shifted & (0 - Cell<T>{amount <= kLast});
}

template <typename T>
Cell<T> extractField(T a, uint32_t position, uint32_t length) {
  const auto mask = lowOnes<Cell<T>>(length);
  const Cell<T> field = shiftRight(a, position) & mask;
  const bool negative = std::is_signed_v<T> && length > 0 && (shiftRight(a, position + length - 1U) & 1) != 0;
  return negative ? field | ~mask : field;
}

uint32_t amountOf(uint32_t count, Detail detail) { return detail.has(kClamp) ? std::min(count, 32U) : count & 31; }

template <typename T>
Routine bySignedness(Form& form) {
  if (form.is("shr")) return vectorised([](T a, uint32_t count) { return shiftRight(a, count); });
  if (form.is("cnot")) return scalar([](T a) { return Cell<T>{a == 0}; });
  if constexpr (sizeof(T) >= 4) {
    if (form.is("bfe"))
      return vectorised(
          [](T a, uint32_t position, uint32_t length) { return extractField(a, position & 0xff, length & 0xff); });
    if (form.is("bfind")) {
      form.flag("shiftamt", kShiftAmount);
      return scalar([](T a, Detail detail) {
        const Cell<T> bits = std::cmp_less(a, 0) ? ~cellOf(a) : cellOf(a);
        const auto zeros = static_cast<uint32_t>(std::countl_zero(bits));
        return bits == 0 ? kNotFound : detail.has(kShiftAmount) ? zeros : kBitsOf<T> - 1 - zeros;
      });
    }
  }
  if constexpr (sizeof(T) == 4) {
    if (form.is("szext"))
      return scalar([](T a, uint32_t bits, Detail detail) { return extractField(a, 0, amountOf(bits, detail)); });
  }
  return {};
}

uint32_t permute(uint32_t a, uint32_t b, uint32_t selectors) {
  const auto byte = [&](int number) {
    const uint32_t selector = selectors >> 4 * number;
    const uint32_t value = ((selector & 4) != 0 ? b : a) >> 8 * (selector & 3) & 0xff;
    return ((selector & 8) != 0 ? (value >> 7) * 0xff : value) << 8 * number;
  };
  return byte(0) | byte(1) | byte(2) | byte(3);
}

Routine permutation(Form& form) {
  const auto mode = form.takeOneOf({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"});
  if (!mode) return vectorised([](uint32_t a, uint32_t b, uint32_t c) { return permute(a, b, c); });
  form.detail = *mode;
  return scalar([](uint32_t a, uint32_t b, uint32_t c, Detail detail) {
    static constexpr uint16_t kSelectors[6][4] = {{0x3210, 0x4321, 0x5432, 0x6543}, {0x5670, 0x6701, 0x7012, 0x0123},
                                                  {0x0000, 0x1111, 0x2222, 0x3333}, {0x3210, 0x3211, 0x3222, 0x3333},
                                                  {0x0000, 0x1110, 0x2210, 0x3210}, {0x1010, 0x3232, 0x1010, 0x3232}};
    return permute(a, b, kSelectors[detail.bits][c & 3]);
  });
}

uint32_t findNthSet(uint32_t mask, uint32_t base, int32_t offset) {
  if (offset == 0) return base < 32 && (mask >> base & 1) != 0 ? base : kNotFound;
  const int step = offset > 0 ? 1 : -1;
  for (uint32_t position = base; position < 32; position += static_cast<uint32_t>(step)) {
    if ((mask >> position & 1) == 0) continue;
    offset -= step;
    if (offset == 0) return position;
  }
  return kNotFound;
}

Routine wordsOnly(Form& form) {
  if (form.is("prmt")) return permutation(form);
  if (form.is("fns"))
    return scalar([](uint32_t mask, uint32_t base, int32_t offset) { return findNthSet(mask, base, offset); });
  if (form.is("bmsk")) {
    return scalar([](uint32_t start, uint32_t length, Detail detail) {
      return static_cast<uint32_t>(lowOnes<uint64_t>(amountOf(length, detail)) << amountOf(start, detail));
    });
  }
  if (form.is("shf") && form.take("l")) {
    return vectorised([](uint32_t a, uint32_t b, uint32_t c, Detail detail) {
      const uint32_t amount = std::min(c & (31 | detail.maskOf(kClamp)), 32U);
      return static_cast<uint32_t>((uint64_t{b} << 32 | a) << uint64_t{amount} >> 32);
    });
  }
  if (form.is("shf") && form.take("r")) {
    return vectorised([](uint32_t a, uint32_t b, uint32_t c, Detail detail) {
      const uint32_t amount = std::min(c & (31 | detail.maskOf(kClamp)), 32U);
      return static_cast<uint32_t>((uint64_t{b} << 32 | a) >> uint64_t{amount});
    });
  }
  if (!form.is("lop3") || form.operands.size() != 5 || form.operands[4].kind != Operand::Kind::Integer) return {};
  form.detail = static_cast<uint32_t>(form.operands[4].value);
  form.operands.pop_back();
  return vectorised([](uint32_t a, uint32_t b, uint32_t c, Detail table) { return lookUp(a, b, c, table); });
}

}  // namespace

Routine bitRoutine(Form& form) {
  if (form.type() == Type::Pred) return predicateLogic(form);
  if ((form.is("shf") || form.is("bmsk") || form.is("szext")) && !form.take("wrap")) form.flag("clamp", kClamp);
  Routine routine = forCell(form.type(), [&]<typename T>(T) { return wholeCells<T>(form); });
  if (routine.compute == nullptr)
    routine = forInteger(form.type(), [&]<typename T>(T) { return bySignedness<T>(form); });
  return routine.compute == nullptr && form.type() == Type::B32 ? wordsOnly(form) : routine;
}

}  // namespace wb::emulator::isa
