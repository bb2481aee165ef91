#include "gpu/emulator/isa/operations.h"

#include <algorithm>

#include "gpu/emulator/isa/form.h"

namespace wb::emulator {
namespace {

isa::Routine routineFor(isa::Form& form) {
  const auto among = [&](std::initializer_list<std::string_view> opcodes) {
    return std::ranges::find(opcodes, form.opcode()) != opcodes.end();
  };
  if (form.is("cvt")) return conversionRoutine(form);
  if (among({"setp", "set", "slct"})) return comparisonRoutine(form);
  if (form.opcode().starts_with('v') || among({"dp4a", "dp2a"})) return videoRoutine(form);
  if (form.typeCount() != 1) return {};
  if (among({"mov", "selp"})) return moveRoutine(form);
  switch (form.type()) {
    case Type::F16:
    case Type::F16x2:
    case Type::Bf16:
    case Type::Bf16x2: return halfRoutine(form);
    case Type::F32:
    case Type::F64: return form.take("approx") || form.has("full") ? approximateRoutine(form) : floatRoutine(form);
    default: break;
  }
  if (isFloat(form.type())) return {};
  const bool arithmetic = among({"add", "sub", "mul", "mad", "div", "rem", "abs", "neg", "min", "max", "sad", "mul24",
                                 "mad24", "addc", "subc", "madc"});
  return arithmetic ? integerRoutine(form) : bitRoutine(form);
}

}  // namespace

std::optional<Operation> findOperation(const Instruction& instruction) {
  isa::Form form(instruction);
  const isa::Routine routine = routineFor(form);
  return form.bind(routine);
}

}  // namespace wb::emulator
