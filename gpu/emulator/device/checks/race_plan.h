#pragma once

#include <optional>

#include "gpu/emulator/device/code/program.h"

namespace wb::emulator {

/// The size of the cells in which races must be looked for in an array, as a shift. Empty if none can happen there: the
/// program only reads it, or only uses atomics on it. `origins` are those that point into the array, and `placed` all
/// that point into any.
std::optional<std::uint32_t> raceCellShift(const Program& program, Space space, OriginMask origins, OriginMask placed);

}  // namespace wb::emulator
