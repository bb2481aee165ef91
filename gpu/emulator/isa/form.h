#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "gpu/emulator/isa/lanes.h"

namespace wb::emulator::isa {

/// An instruction while its routine is chosen. Whoever chooses takes the modifiers that the routine honours; one that
/// is left over makes the instruction unknown, so that none is ever ignored.
class Form {
 public:
  explicit Form(const Instruction& instruction);

  [[nodiscard]] std::string_view opcode() const { return opcode_; }
  [[nodiscard]] bool is(std::string_view opcode) const { return opcode_ == opcode; }
  [[nodiscard]] size_t typeCount() const { return types_.size(); }
  /// Opaque if the instruction has fewer types.
  [[nodiscard]] Type type(size_t number = 0) const { return number < types_.size() ? types_[number] : Type::Opaque; }

  [[nodiscard]] bool has(std::string_view modifier) const;
  bool take(std::string_view modifier);
  /// Takes the first of `choices` that is there, and gives its position among them.
  std::optional<uint32_t> takeOneOf(std::initializer_list<std::string_view> choices);
  /// Takes a modifier, and sets `flag` in the detail if it was there.
  void flag(std::string_view modifier, uint32_t flag) { detail |= take(modifier) ? flag : 0; }
  /// Replaces a Vector or a Pair by its items, and gives their number: 1 for any other operand, 0 for none.
  size_t spread(size_t operand);
  [[nodiscard]] bool holdsDouble(size_t operand, Type type) const;

  [[nodiscard]] std::optional<Operation> bind(const Routine& routine) const;

  std::vector<Operand> operands;
  uint32_t detail = 0;
  Pipe pipe = Pipe::Integer;

 private:
  std::string_view opcode_;
  std::vector<std::string_view> modifiers_;
  std::vector<Type> types_;
};

/// The families of instructions. Each gives an empty Routine for what it does not know.
Routine moveRoutine(Form& form);
Routine integerRoutine(Form& form);
Routine bitRoutine(Form& form);
Routine videoRoutine(Form& form);
Routine comparisonRoutine(Form& form);
Routine floatRoutine(Form& form);
Routine approximateRoutine(Form& form);
Routine halfRoutine(Form& form);
Routine conversionRoutine(Form& form);

/// Calls `choose` with a zero of the C++ type for an integer of 16, 32 or 64 bits.
template <typename Choose>
Routine forInteger(Type type, Choose choose) {
  switch (type) {
    case Type::B16:
    case Type::U16: return choose(uint16_t{});
    case Type::S16: return choose(int16_t{});
    case Type::B32:
    case Type::U32: return choose(uint32_t{});
    case Type::S32: return choose(int32_t{});
    case Type::B64:
    case Type::U64: return choose(uint64_t{});
    case Type::S64: return choose(int64_t{});
    default: return {};
  }
}

/// For routines whose low bits depend on neither the sign nor the bits above the type: uint32_t or uint64_t.
template <typename Choose>
Routine forCell(Type type, Choose choose) {
  if (type == Type::Opaque || type == Type::Pred || type == Type::B128) return {};
  return bytesOf(type) == 8 ? choose(uint64_t{}) : choose(uint32_t{});
}

}  // namespace wb::emulator::isa
