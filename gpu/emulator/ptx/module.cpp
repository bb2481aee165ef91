#include "gpu/emulator/ptx/module.h"

#include <bit>

namespace wb::emulator {
namespace {

/// Stops at the first modifier for which `visit` returns true, and says whether there was one.
template <typename Visit>
bool anyModifier(std::string_view name, Visit visit) {
  for (size_t dot = name.find('.'); dot != std::string_view::npos;) {
    const size_t next = name.find('.', dot + 1);
    if (visit(name.substr(dot + 1, next - dot - 1))) return true;
    dot = next;
  }
  return false;
}

}  // namespace

uint64_t bitsOf(const Operand& immediate, Type type) {
  const auto bits = static_cast<uint64_t>(immediate.value);
  if (immediate.kind == Operand::Kind::Integer) {
    if (type == Type::F32) return std::bit_cast<uint32_t>(static_cast<float>(immediate.value));
    if (type == Type::F64) return std::bit_cast<uint64_t>(static_cast<double>(immediate.value));
    return bits;
  }
  if (immediate.type == Type::F32 && type == Type::F64) {
    return std::bit_cast<uint64_t>(double{std::bit_cast<float>(static_cast<uint32_t>(bits))});
  }
  if (immediate.type == Type::F64 && bytesOf(type) == 4) {
    return std::bit_cast<uint32_t>(static_cast<float>(std::bit_cast<double>(bits)));
  }
  return bits;
}

std::vector<std::string_view> Instruction::modifiers() const {
  std::vector<std::string_view> all;
  anyModifier(name, [&](std::string_view modifier) {
    all.push_back(modifier);
    return false;
  });
  return all;
}

bool Instruction::has(std::string_view modifier) const {
  return anyModifier(name, [&](std::string_view other) { return other == modifier; });
}

std::vector<Type> Instruction::types() const {
  std::vector<Type> all;
  anyModifier(name, [&](std::string_view modifier) {
    if (const auto type = typeNamed(modifier)) all.push_back(*type);
    return false;
  });
  return all;
}

Space Instruction::space() const {
  std::optional<Space> found;
  anyModifier(name, [&](std::string_view modifier) { return (found = spaceNamed(modifier)).has_value(); });
  return found.value_or(Space::Generic);
}

}  // namespace wb::emulator
