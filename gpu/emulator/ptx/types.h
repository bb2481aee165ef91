#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace wb::emulator {

// clang-format off
enum class Type : uint8_t {
  Pred,
  B8, B16, B32, B64, B128,
  U8, U16, U32, U64, U16x2,
  S8, S16, S32, S64, S16x2,
  F16, F16x2, Bf16, Bf16x2, Tf32, F32, F64,
  E4m3x2, E5m2x2,
  Opaque,  ///< A texture, surface or sampler reference.
};
// clang-format on

enum class Space : uint8_t { Generic, Global, Shared, Constant, Local, Parameter };

/// The type that a modifier such as "f32" names, if it names one.
std::optional<Type> typeNamed(std::string_view name);
/// The space that a modifier such as "global" or "shared::cta" names, if it names one.
std::optional<Space> spaceNamed(std::string_view name);

/// A predicate counts as one byte.
uint32_t bytesOf(Type type);
constexpr bool isSigned(Type type) { return type >= Type::S8 && type <= Type::S16x2; }
constexpr bool isFloat(Type type) { return type >= Type::F16 && type <= Type::E5m2x2; }

}  // namespace wb::emulator
