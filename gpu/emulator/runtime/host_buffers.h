#pragma once

#include <optional>

#include "gpu/emulator/device/launch.h"

namespace wb::emulator {

/// At most how many bytes the program's own buffer has from `address` on. It is known for the start of a recent
/// malloc, calloc or realloc, and for this thread's stack, where the end of the function's frame bounds it.
std::optional<std::uint64_t> roomAt(Address address);

}  // namespace wb::emulator
