#include <algorithm>
#include <limits>

#include "gpu/emulator/isa/form.h"

namespace wb::emulator::isa {
namespace {

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

/// Twice as wide as T, and of the same signedness.
template <typename T>
using Wide = std::conditional_t<
    std::is_signed_v<T>,
    std::conditional_t<sizeof(T) == 8, Int128, std::conditional_t<sizeof(T) == 4, int64_t, int32_t>>,
    std::conditional_t<sizeof(T) == 8, Uint128, std::conditional_t<sizeof(T) == 4, uint64_t, uint32_t>>>;

enum Half : uint8_t { Low, High, Whole };
constexpr uint32_t kCarryIn = 1;
constexpr uint32_t kCarryOut = 2;
constexpr uint32_t kHighHalf = 4;
constexpr uint32_t kMaximum = 8;
constexpr uint32_t kRelu = 16;

template <typename T>
Cell<T> highProduct(T a, T b) {
  return static_cast<Cell<T>>(Wide<T>{a} * b >> 8 * sizeof(T));
}

int32_t saturated(int64_t value) { return static_cast<int32_t>(std::clamp<int64_t>(value, INT32_MIN, INT32_MAX)); }

template <typename T>
std::tuple<T, Carry> addWithCarry(T a, T b, bool extra, Carry old, Detail detail) {
  const Wide<T> sum = Wide<T>{a} + b + extra;
  return {static_cast<T>(sum), detail.has(kCarryOut) ? Carry{sum >> 8 * sizeof(T) != 0} : old};
}

/// The flag is the adder's own carry, so after a subtraction it is set when nothing was borrowed.
Routine carryChain(Form& form) {
  form.detail |= form.opcode().ends_with('c') ? kCarryIn : 0;
  if (bytesOf(form.type()) < 4) return {};
  if (form.opcode().starts_with("mad")) {
    if (!form.take("lo")) form.flag("hi", kHighHalf);
    return forInteger(form.type(), []<typename T>(T) {
      return scalar([](T a, T b, Cell<T> c, Carry carry, Detail detail) {
        const Cell<T> product = detail.has(kHighHalf) ? highProduct(a, b) : cellOf(a) * cellOf(b);
        return addWithCarry(product, c, detail.has(kCarryIn) && carry.set, carry, detail);
      });
    });
  }
  return forCell(form.type(), [&]<typename T>(T) -> Routine {
    if (form.opcode().starts_with("add")) {
      return scalar([](T a, T b, Carry carry, Detail detail) {
        return addWithCarry(a, b, detail.has(kCarryIn) && carry.set, carry, detail);
      });
    }
    if (!form.opcode().starts_with("sub")) return {};
    return scalar([](T a, T b, Carry carry, Detail detail) {
      return addWithCarry<T>(a, ~b, !detail.has(kCarryIn) || carry.set, carry, detail);
    });
  });
}

Routine product(Form& form) {
  const bool adds = form.is("mad");
  const auto half = form.takeOneOf({"lo", "hi", "wide"});
  if (half == Low) {
    return forCell(form.type(), [&]<typename T>(T) {
      return adds ? vectorised([](T a, T b, T c) { return a * b + c; }) : vectorised([](T a, T b) { return a * b; });
    });
  }
  if (half == High && adds && form.type() == Type::S32 && form.take("sat")) {
    return scalar([](int32_t a, int32_t b, int32_t c) { return saturated((int64_t{a} * b >> 32) + c); });
  }
  return forInteger(form.type(), [&]<typename T>(T) -> Routine {
    if (half == High && adds) return scalar([](T a, T b, Cell<T> c) { return highProduct(a, b) + c; });
    if constexpr (sizeof(T) == 8) {
      if (half == High) return scalar([](T a, T b) { return highProduct(a, b); });
    } else {
      if (half == High) return vectorised([](T a, T b) { return highProduct(a, b); });
      if (half == Whole && adds)
        return vectorised([](T a, T b, Cell<Wide<T>> c) { return cellOf(Wide<T>{a} * b) + c; });
      if (half == Whole) return vectorised([](T a, T b) { return Wide<T>{a} * b; });
    }
    return {};
  });
}

template <typename T>
uint32_t product24(T a, T b, Detail detail) {
  const auto low24 = [](T value) { return int64_t{static_cast<T>(cellOf(value) << 8) >> 8}; };
  return static_cast<uint32_t>(low24(a) * low24(b) >> (detail.has(kHighHalf) ? 16 : 0));
}

template <typename T>
Routine shortProduct(Form& form) {
  if (!form.take("lo")) form.flag("hi", kHighHalf);
  if (form.is("mul24")) return vectorised([](T a, T b, Detail detail) { return product24(a, b, detail); });
  return scalar([](T a, T b, uint32_t c, Detail detail) { return product24(a, b, detail) + c; });
}

/// Never given a zero divisor. The one quotient that overflows wraps, as on a GPU.
template <typename T>
Cell<T> quotient(T a, T b) {
  if constexpr (std::is_signed_v<T>) {
    if constexpr (sizeof(T) == 8) {
      return b == -1 ? 0 - cellOf(a) : cellOf(a / b);
    } else {
      // Exact for 32 bits, and vector units divide only floating-point numbers.
      const auto whole = static_cast<int32_t>(static_cast<double>(a) / (b == -1 ? 1 : b));
      return b == -1 ? 0 - cellOf(whole) : cellOf(whole);
    }
  } else if constexpr (sizeof(T) == 8) {
    return a / b;
  } else {
    return static_cast<uint32_t>(static_cast<double>(a) / b);
  }
}

/// PTX leaves division by zero open. A GPU gives all ones, for the remainder too.
template <typename T>
Routine division(bool remainder) {
  const auto divide = [](T a, T b) { return quotient<T>(a, b == 0 ? 1 : b) | (0 - Cell<T>{b == 0}); };
  const auto rest = [](T a, T b) {
    return (cellOf(a) - quotient<T>(a, b == 0 ? 1 : b) * cellOf(b)) | (0 - Cell<T>{b == 0});
  };
  if constexpr (sizeof(T) == 4) {
    return remainder ? vectorised(rest) : vectorised(divide);
  } else {
    return remainder ? scalar(rest) : scalar(divide);
  }
}

template <typename T>
T extreme(T a, T b, Detail detail) {
  const T chosen = detail.has(kMaximum) ? std::max(a, b) : std::min(a, b);
  return detail.has(kRelu) ? std::max<T>(chosen, 0) : chosen;
}

template <typename T>
Routine pairOfShorts(Form& form) {
  if (form.is("add"))
    return scalar([](uint32_t a, uint32_t b) { return ((a + b) & 0xffff) | ((a >> 16) + (b >> 16)) << 16; });
  if (!form.is("min") && !form.is("max")) return {};
  return scalar([](uint32_t a, uint32_t b, Detail detail) {
    const auto part = [&](int shift) {
      return (cellOf(extreme(static_cast<T>(a >> shift), static_cast<T>(b >> shift), detail)) & 0xffff) << shift;
    };
    return part(0) | part(16);
  });
}

template <typename T>
Routine signedOrUnsigned(const Form& form) {
  if (form.is("div") || form.is("rem")) return division<T>(form.is("rem"));
  if (form.is("min")) return vectorised([](T a, T b) { return a < b ? a : b; });
  if (form.is("max")) return vectorised([](T a, T b) { return a > b ? a : b; });
  if (form.is("sad"))
    return scalar([](T a, T b, Cell<T> c) { return c + (a < b ? cellOf(b) - cellOf(a) : cellOf(a) - cellOf(b)); });
  if constexpr (std::is_signed_v<T>) {
    if (form.is("abs")) return vectorised([](T a) { return a < 0 ? 0 - cellOf(a) : cellOf(a); });
  }
  return {};
}

}  // namespace

Routine integerRoutine(Form& form) {
  const Type type = form.type();
  form.flag("cc", kCarryOut);
  if (form.detail != 0 || form.opcode().ends_with('c')) return carryChain(form);
  if (form.is("min") || form.is("max")) {
    form.detail = form.is("max") ? kMaximum : 0;
    if (type == Type::S32 || type == Type::S16x2) form.flag("relu", kRelu);
  }
  if (type == Type::S16x2) return pairOfShorts<int16_t>(form);
  if (type == Type::U16x2) return pairOfShorts<uint16_t>(form);
  if (Detail{form.detail}.has(kRelu))
    return scalar([](int32_t a, int32_t b, Detail detail) { return extreme(a, b, detail); });
  if (form.is("mul") || form.is("mad")) return product(form);
  if (form.opcode().ends_with("24")) {
    return type == Type::S32   ? shortProduct<int32_t>(form)
           : type == Type::U32 ? shortProduct<uint32_t>(form)
                               : Routine{};
  }
  if (form.is("add")) {
    if (type == Type::S32 && form.take("sat"))
      return scalar([](int32_t a, int32_t b) { return saturated(int64_t{a} + b); });
    return forCell(type, []<typename T>(T) { return vectorised([](T a, T b) { return a + b; }); });
  }
  if (form.is("sub")) {
    if (type == Type::S32 && form.take("sat"))
      return scalar([](int32_t a, int32_t b) { return saturated(int64_t{a} - b); });
    return forCell(type, []<typename T>(T) { return vectorised([](T a, T b) { return a - b; }); });
  }
  if (form.is("neg")) return forCell(type, []<typename T>(T) { return vectorised([](T a) { return 0 - a; }); });
  return forInteger(type, [&]<typename T>(T) { return signedOrUnsigned<T>(form); });
}

}  // namespace wb::emulator::isa
