#include "gpu/analysis/c_integer.h"

#include <charconv>
#include <limits>
#include <optional>
#include <utility>

#include "gpu/base/text.h"

namespace wb {
namespace {

using IntegerType = CInteger::Type;
constexpr const char* kOverflow = phrase("overflow");

CInteger truthValue(bool truth) { return {truth ? 1 : 0}; }

/// A result, worked out in 64 bits, as a value of `type`.
CInteger fitted(std::int64_t value, IntegerType type) {
  if (type == IntegerType::Int && !std::in_range<std::int32_t>(value)) type = IntegerType::Long;
  return CInteger{value}.as(type);
}

template <typename Number>
std::optional<bool> compared(std::string_view symbol, Number a, Number b) {
  if (symbol == "==") return a == b;
  if (symbol == "!=") return a != b;
  if (symbol == "<") return a < b;
  if (symbol == "<=") return a <= b;
  if (symbol == ">") return a > b;
  if (symbol == ">=") return a >= b;
  return std::nullopt;
}

/// Both operands have been converted to `type`, whose signedness `Number` has.
template <typename Number>
CInteger calculated(std::string_view symbol, Number a, Number b, IntegerType type) {
  if (const std::optional<bool> truth = compared(symbol, a, b)) return truthValue(*truth);
  Number result = 0;
  bool overflows = false;
  switch (symbol[0]) {
    case '&': result = a & b; break;
    case '|': result = a | b; break;
    case '^': result = a ^ b; break;
    case '+': overflows = __builtin_add_overflow(a, b, &result); break;
    case '-': overflows = __builtin_sub_overflow(a, b, &result); break;
    case '*': overflows = __builtin_mul_overflow(a, b, &result); break;
    default:
      if (b == 0) return {0, type, phrase("division by zero")};
      overflows = std::is_signed_v<Number> && a == std::numeric_limits<Number>::min() && b == static_cast<Number>(-1);
      if (!overflows) result = symbol == "/" ? a / b : a % b;
  }
  if (overflows && std::is_signed_v<Number>) return {0, type, kOverflow};
  return fitted(static_cast<std::int64_t>(result), type);
}

/// A shift has the type of its left operand alone.
CInteger shifted(bool leftwards, CInteger number, std::int64_t count) {
  if (number.type == IntegerType::Unsigned && (count < 0 || count > 31))
    return {0, number.type, phrase("a shift count outside 0 to 31")};
  if (count < 0 || count > 63) return {0, number.type, phrase("a shift count outside 0 to 63")};
  if (number.isUnsigned()) {
    const auto bits = static_cast<std::uint64_t>(number.value);
    return fitted(static_cast<std::int64_t>(leftwards ? bits << count : bits >> count), number.type);
  }
  const std::int64_t result = leftwards ? number.value << count : number.value >> count;
  if (leftwards && result >> count != number.value) return {0, number.type, kOverflow};
  return fitted(result, number.type);
}

}  // namespace

CInteger CInteger::as(Type target) const {
  return {target == Type::Unsigned ? std::int64_t{static_cast<std::uint32_t>(value)} : value, target};
}

std::string CInteger::text() const {
  return isUnsigned() ? std::to_string(static_cast<std::uint64_t>(value)) : std::to_string(value);
}

CInteger parseCInteger(std::string_view literal) {
  const std::string text = lowercase(literal);
  std::string_view digits(text.data(), text.find_last_not_of("ul") + 1);
  const bool markedUnsigned = text.find('u', digits.size()) != std::string::npos;
  const bool markedLong = text.find('l', digits.size()) != std::string::npos;
  int base = digits.starts_with('0') ? 8 : 10;
  if (digits.starts_with("0x") || digits.starts_with("0b")) {
    base = digits[1] == 'x' ? 16 : 2;
    digits.remove_prefix(2);
  }
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
  const bool needsSignBit = !std::in_range<std::int64_t>(number);
  if (error == std::errc::result_out_of_range || (needsSignBit && base == 10 && !markedUnsigned))
    throw InputError(say("this number overflows 64 bits"));
  if (error != std::errc() || end != digits.data() + digits.size())
    throw InputError(say("\"{}\" is not a C integer", shortened(literal)));

  // C gives a mask such as 0x80000000 32 bits. It has that rank here too, but only a "u" makes it wrap by itself.
  const bool fits32 =
      base == 10 && !markedUnsigned ? std::in_range<std::int32_t>(number) : std::in_range<std::uint32_t>(number);
  const bool isLong = markedLong || !fits32;
  const auto value = static_cast<std::int64_t>(number);
  if (markedUnsigned || needsSignBit) return {value, isLong ? IntegerType::UnsignedLong : IntegerType::Unsigned};
  return {value, isLong ? IntegerType::Long : IntegerType::Int};
}

CInteger applyOperator(char symbol, CInteger operand) {
  switch (symbol) {
    case '-': return applyOperator("-", {}, operand);
    case '~': return CInteger{~operand.value}.as(operand.type);
    case '!': return truthValue(operand.value == 0);
    default: return operand;
  }
}

CInteger applyOperator(std::string_view symbol, CInteger left, CInteger right) {
  if (symbol == "&&") return truthValue(left.value != 0 && right.value != 0);
  if (symbol == "||") return truthValue(left.value != 0 || right.value != 0);
  if (symbol == "<<" || symbol == ">>") return shifted(symbol == "<<", left, right.value);
  const IntegerType type = std::max(left.type, right.type);
  left = left.as(type);
  right = right.as(type);
  if (!left.isUnsigned()) return calculated(symbol, left.value, right.value, type);
  return calculated(symbol, static_cast<std::uint64_t>(left.value), static_cast<std::uint64_t>(right.value), type);
}

}  // namespace wb
