#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace wb {

/// An integer of device code, with C's conversions. Unsigned types wrap around. An int that outgrows its 32 bits,
/// which C leaves undefined, carries on as a long.
struct CInteger {
  /// In the order of the usual arithmetic conversions: of two operands, the later type wins.
  enum class Type : std::uint8_t { Int, Unsigned, Long, UnsignedLong };

  std::int64_t value = 0;  ///< Of an unsigned long, its bits.
  Type type = Type::Int;
  /// Set, to a phrase, by an operation that has no result. The type is right even then.
  const char* fault = nullptr;

  [[nodiscard]] bool isUnsigned() const { return type == Type::Unsigned || type == Type::UnsignedLong; }
  [[nodiscard]] CInteger as(Type target) const;
  [[nodiscard]] std::string text() const;
};

/// A literal such as 12, 0x1Fu or 1ull. Throws InputError.
CInteger parseCInteger(std::string_view literal);
/// One of + - ~ !
CInteger applyOperator(char symbol, CInteger operand);
/// Any of C's arithmetic, bitwise, logical and comparison operators.
CInteger applyOperator(std::string_view symbol, CInteger left, CInteger right);

}  // namespace wb
