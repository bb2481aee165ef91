#pragma once

#include <cstdint>

namespace wb {

/// What sets a launch's predicted duration. Files hold the numbers: add at the end, never reorder.
enum class Bottleneck : std::uint8_t {
  Launch,        ///< Too little work to matter.
  DeviceMemory,  ///< Bytes over the memory bus.
  L2Cache,
  MemoryPasses,  ///< Cache lines and bank passes through each SM's L1 and shared memory.
  Instructions,
  DoublePrecision,
  SpecialFunctions,
  Atomics,
  Latency,  ///< Too few warps to hide each one's waits.
  Blocks,   ///< The rate at which blocks start.
  Waiting,  ///< It sleeps, or spins on a clock.
};

}  // namespace wb
