#pragma once

#include <optional>
#include <string_view>

#include "gpu/emulator/device/code/program.h"

namespace wb::emulator {

/// All that the special registers of one thread depend on.
struct ThreadPosition {
  const Launch* launch = nullptr;
  std::uint32_t staticSharedBytes = 0;
  std::uint32_t multiprocessors = 1;
  Address gridWorkspace = 0;  ///< For the grid barrier of a cooperative launch.
  std::uint64_t block = 0;
  std::uint32_t thread = 0;
};

struct SpecialRegister {
  std::string_view name;
  Bank bank;
  std::uint64_t (*value)(const ThreadPosition&);
};

/// Clocks are not among them.
std::optional<std::uint32_t> findSpecial(std::string_view name);
const SpecialRegister& specialRegister(std::uint64_t index);
std::optional<ClockKind> findClock(std::string_view name);

/// The x, y and z of the `index`th block of a grid, or thread of a block.
Extent coordinatesOf(std::uint64_t index, Extent shape);

}  // namespace wb::emulator
