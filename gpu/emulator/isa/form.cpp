#include "gpu/emulator/isa/form.h"

#include <algorithm>

namespace wb::emulator::isa {
namespace {

using Kind = Operand::Kind;

std::optional<Slot> slotFor(Operand operand, Type type, bool written) {
  const Storage storage = storageOf(type);
  if (operand.negated || !operand.selector.empty()) return std::nullopt;
  switch (operand.kind) {
    case Kind::Register:
      if (storageOf(operand.type) != storage) return std::nullopt;
      break;
    case Kind::Sink:
      if (!written) return std::nullopt;
      break;
    case Kind::Integer:
    case Kind::Float:
      if (written || storage == Storage::Quad) return std::nullopt;
      operand.value = static_cast<int64_t>(storage != Storage::Mask ? bitsOf(operand, type)
                                           : operand.value != 0     ? kAllLanes
                                                                    : 0);
      operand.kind = Kind::Integer;
      break;
    case Kind::Special:
    case Kind::ModuleVariable:
    case Kind::FunctionVariable:
    case Kind::Function:
      if (written || storage == Storage::Quad) return std::nullopt;
      break;
    default: return std::nullopt;
  }
  return Slot{std::move(operand), storage, written};
}

}  // namespace

Form::Form(const Instruction& instruction) : operands(instruction.operands), opcode_(instruction.opcode()) {
  for (const std::string_view modifier : instruction.modifiers()) {
    if (const auto type = typeNamed(modifier)) {
      types_.push_back(*type);
    } else {
      modifiers_.push_back(modifier);
    }
  }
}

bool Form::has(std::string_view modifier) const { return std::ranges::count(modifiers_, modifier) > 0; }

bool Form::take(std::string_view modifier) { return std::erase(modifiers_, modifier) > 0; }

std::optional<uint32_t> Form::takeOneOf(std::initializer_list<std::string_view> choices) {
  const auto* taken = std::ranges::find_if(choices, [&](std::string_view choice) { return take(choice); });
  if (taken == choices.end()) return std::nullopt;
  return static_cast<uint32_t>(taken - choices.begin());
}

size_t Form::spread(size_t operand) {
  if (operand >= operands.size()) return 0;
  if (operands[operand].kind != Kind::Vector && operands[operand].kind != Kind::Pair) return 1;
  const std::vector<Operand> items = std::move(operands[operand].items);
  operands.insert(operands.erase(operands.begin() + static_cast<ptrdiff_t>(operand)), items.begin(), items.end());
  return items.size();
}

bool Form::holdsDouble(size_t operand, Type type) const {
  const bool isRegister = operand < operands.size() && operands[operand].kind == Kind::Register;
  return storageOf(isRegister ? operands[operand].type : type) == Storage::Double;
}

std::optional<Operation> Form::bind(const Routine& routine) const {
  if (routine.compute == nullptr || !modifiers_.empty()) return std::nullopt;
  Operation operation{routine.compute, detail, {}, pipe};
  operation.slots.reserve(routine.slots);
  auto next = operands.begin();
  for (size_t number = 0; number < routine.slots; ++number) {
    const Parameter parameter = routine.parameters[number];
    const bool written = number < routine.results;
    if (parameter.carry) {
      operation.slots.push_back({{}, Storage::Mask, written, true});
      continue;
    }
    auto slot = next == operands.end() ? std::nullopt : slotFor(*next++, parameter.type, written);
    if (!slot) return std::nullopt;
    operation.slots.push_back(std::move(*slot));
  }
  if (next != operands.end()) return std::nullopt;
  return operation;
}

}  // namespace wb::emulator::isa
