#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace wb {

constexpr int kWarpSize = 32;

/// The element that each lane of a warp accesses.
using LaneIndices = std::array<std::int64_t, kWarpSize>;

constexpr size_t kMaxExpressionBytes = 2000;
constexpr int kMaxExpressionDepth = 64;

/// Evaluates a C integer expression in `lane`, `threadIdx.x` and `threadIdx.y` for the first warp of a block that is
/// `blockWidth` threads wide. `lane` is an int and the others are unsigned, as CInteger has them.
/// Throws InputError with the column of the mistake, also for an index outside 0 to `largestIndex`.
LaneIndices evaluateIndexExpression(std::string_view expression, std::int64_t largestIndex, int blockWidth = kWarpSize);

}  // namespace wb
