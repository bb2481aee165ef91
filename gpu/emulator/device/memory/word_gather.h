#pragma once

#include <cstddef>
#include <cstdint>

namespace wb::emulator {

struct AccessShape;

/// Loads one 32-bit word for each active lane of a shape. Most of what kernels load is such words.
using WordGather = void (*)(std::uint32_t* row, const std::byte* lowest, const AccessShape& shape);

/// The fastest for this shape on this processor; null if there is nothing better than the general way.
WordGather wordGatherFor(const AccessShape& shape);

}  // namespace wb::emulator
