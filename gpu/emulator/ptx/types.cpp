#include "gpu/emulator/ptx/types.h"

#include <algorithm>
#include <array>

namespace wb::emulator {
namespace {

struct TypeEntry {
  std::string_view name;
  uint32_t bytes;
};

/// In the order of Type.
constexpr std::array<TypeEntry, 26> kTypes{{
    {"pred", 1}, {"b8", 1},    {"b16", 2},    {"b32", 4},    {"b64", 8},    {"b128", 16},  {"u8", 1},
    {"u16", 2},  {"u32", 4},   {"u64", 8},    {"u16x2", 4},  {"s8", 1},     {"s16", 2},    {"s32", 4},
    {"s64", 8},  {"s16x2", 4}, {"f16", 2},    {"f16x2", 4},  {"bf16", 2},   {"bf16x2", 4}, {"tf32", 4},
    {"f32", 4},  {"f64", 8},   {"e4m3x2", 2}, {"e5m2x2", 2}, {"texref", 8},
}};
static_assert(kTypes.size() == static_cast<size_t>(Type::Opaque) + 1);

}  // namespace

std::optional<Type> typeNamed(std::string_view name) {
  if (name == "surfref" || name == "samplerref") return Type::Opaque;
  const auto* found = std::ranges::find(kTypes, name, &TypeEntry::name);
  if (found == kTypes.end()) return std::nullopt;
  return static_cast<Type>(found - kTypes.begin());
}

std::optional<Space> spaceNamed(std::string_view name) {
  name = name.substr(0, name.find("::"));
  if (name == "global") return Space::Global;
  if (name == "shared") return Space::Shared;
  if (name == "const") return Space::Constant;
  if (name == "local") return Space::Local;
  if (name == "param") return Space::Parameter;
  return std::nullopt;
}

uint32_t bytesOf(Type type) { return kTypes[static_cast<size_t>(type)].bytes; }

}  // namespace wb::emulator
