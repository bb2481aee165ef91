#include <algorithm>
#include <bit>
#include <utility>

#include "gpu/base/text.h"
#include "gpu/emulator/ptx/builder.h"

namespace wb::emulator {
namespace {

constexpr uint64_t kMostElements = uint64_t{1} << 40;
constexpr uint64_t kLargestAlignment = uint64_t{1} << 20;

}  // namespace

void ModuleBuilder::linkage(std::string_view word) {
  declaration_.linkage = word.starts_with(".visible")  ? Linkage::Visible
                         : word.starts_with(".extern") ? Linkage::Extern
                                                       : Linkage::Weak;
}

void ModuleBuilder::qualifier(std::string_view word) {
  const std::string_view name = word.substr(1);
  if (const auto type = typeNamed(name)) {
    declaration_.type = type;
  } else if (const auto space = spaceNamed(name)) {
    if (!declaration_.pointer) declaration_.space = space;
  } else if (name == "reg") {
    declaration_.isRegister = true;
  } else if (name == "ptr") {
    declaration_.pointer = true;
  } else if (name == "managed") {
    declaration_.managed = true;
  } else if (name == "v2" || name == "v4") {
    declaration_.vector = name == "v2" ? 2 : 4;
  } else {
    throw PtxMistake(say("`{}` is not emulated", shortened(word)));
  }
}

void ModuleBuilder::alignment() {
  const uint64_t bytes = expressions_.takeCount(kLargestAlignment);
  if (!std::has_single_bit(bytes)) throw PtxMistake(say("an alignment must be a power of two"));
  if (!declaration_.pointer) declaration_.alignment = static_cast<uint32_t>(bytes);
}

void ModuleBuilder::declaredName(std::string_view name) {
  declaration_.name = name;
  declaration_.registers.reset();
  declaration_.elements = 1;
  declaration_.initialisable.reset();
}

void ModuleBuilder::registerCount() { declaration_.registers = static_cast<uint32_t>(expressions_.takeCount()); }

void ModuleBuilder::extent() {
  declaration_.elements *= expressions_.takeCount(kMostElements / std::max<uint64_t>(declaration_.elements, 1));
}

void ModuleBuilder::declare() {
  const Declaration& declared = declaration_;
  if (!declared.type || declared.isRegister == declared.space.has_value()) {
    throw PtxMistake(say("`{}` needs one type and one state space", shortened(declared.name)));
  }
  if (declared.isRegister) {
    if (blocks_ == 0 || declared.vector != 1 || declared.elements != 1) {
      throw PtxMistake(say("`{}`: only scalar registers inside a function are emulated", shortened(declared.name)));
    }
    scopes_.declareRegisters(declared.name, *declared.type, declared.registers);
    return;
  }
  if (declared.registers) throw PtxMistake(say("`{}`: only registers can be numbered", shortened(declared.name)));
  const uint32_t elementBytes = bytesOf(*declared.type) * declared.vector;
  Variable variable{.name = declared.name,
                    .space = *declared.space,
                    .linkage = declared.linkage,
                    .type = *declared.type,
                    .bytes = declared.elements * elementBytes,
                    .alignment = std::max(declared.alignment, elementBytes),
                    .managed = declared.managed};
  if (scopes_.depth() == 0 || variable.space == Space::Global || variable.space == Space::Constant) {
    declareInModule(std::move(variable));
  } else {
    scopes_.declare(variable.name, Operand::Kind::FunctionVariable, function_.variables.size());
    function_.variables.push_back(std::move(variable));
  }
}

void ModuleBuilder::declareInModule(Variable variable) {
  auto index = scopes_.depth() == 0 ? scopes_.findInModule(variable.name, Operand::Kind::ModuleVariable) : std::nullopt;
  if (index && variable.linkage == Linkage::Extern) return;
  if (!index || module_.variables[*index].linkage != Linkage::Extern) {
    index = static_cast<uint32_t>(module_.variables.size());
    scopes_.declare(variable.name, Operand::Kind::ModuleVariable, *index);
    module_.variables.emplace_back();
  }
  if (variable.space == Space::Global || variable.space == Space::Constant) declaration_.initialisable = index;
  module_.variables[*index] = std::move(variable);
}

void ModuleBuilder::byteMask(std::string_view text) {
  const auto mask = static_cast<uint64_t>(numberFrom(text).value);
  const int shift = std::countr_zero(mask);
  if (mask == 0 || shift % 8 != 0 || mask >> shift != 0xff)
    throw PtxMistake(say("`{}` does not select one byte", shortened(text)));
  relocation_.firstByte = static_cast<uint8_t>(shift / 8);
  masked_ = true;
}

void ModuleBuilder::initialValue() {
  expressions_.finish();
  Operand value = expressions_.take();
  Relocation relocation = std::exchange(relocation_, {});
  const bool masked = std::exchange(masked_, false);
  if (!declaration_.initialisable)
    throw PtxMistake(say("`{}` cannot have an initial value", shortened(declaration_.name)));
  Variable& variable = module_.variables[*declaration_.initialisable];
  const uint32_t bytes = bytesOf(variable.type);
  const size_t offset = variable.initial.size();
  if (declaration_.elements == 0) variable.bytes += bytes;
  if (offset + bytes > variable.bytes)
    throw PtxMistake(say("`{}` has too many initial values", shortened(variable.name)));
  variable.initial.resize(offset + bytes);

  if (value.kind == Operand::Kind::Integer || value.kind == Operand::Kind::Float) {
    uint64_t bits = bitsOf(value, variable.type);
    if (masked) bits = bits >> (8 * relocation.firstByte) & 0xff;
    for (uint32_t byte = 0; byte < bytes; ++byte, bits >>= 8)
      variable.initial[offset + byte] = static_cast<uint8_t>(bits);
  } else if (value.kind == Operand::Kind::ModuleVariable || value.kind == Operand::Kind::Function) {
    relocation.offset = offset;
    relocation.symbol = std::move(value);
    relocation.bytes = static_cast<uint8_t>(masked ? 1 : std::min(bytes, 8U));
    variable.relocations.push_back(std::move(relocation));
  } else {
    throw PtxMistake(say("an initial value must be a number, or a variable or function declared above"));
  }
}

}  // namespace wb::emulator
