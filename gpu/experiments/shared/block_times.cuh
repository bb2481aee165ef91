#pragma once

#include "gpu/cuda/lab.cuh"
#include "gpu/experiments/shared/wait.cuh"

namespace wb {

/// When and where one block ran, by its own account.
struct BlockTimes {
  unsigned long long start;
  unsigned long long end;
  unsigned long long sm;
};

/// Occupies the block's place on its SM for a while, and notes when and where.
__device__ inline void holdSm(long long nanoseconds, BlockTimes* times) {
  const unsigned long long start = blockStart();
  holdBlockSince(start, nanoseconds);
  if (threadIdx.x == 0) times[blockIdx.x] = {start, gpuNow(), smId()};
}

/// Reports the series `name`.start, .end (nanoseconds from the first start) and .sm. False if a block did not run.
inline bool reportBlockTimes(Lab& lab, const std::string& name, const BlockTimes* onDevice, size_t count) {
  const std::vector<BlockTimes> blocks = Lab::download(onDevice, count);
  unsigned long long first = blocks[0].start;
  for (const BlockTimes& block : blocks) first = std::min(first, block.start);
  const std::string start = name + ".start";
  const std::string end = name + ".end";
  const std::string sm = name + ".sm";
  for (const BlockTimes& block : blocks) {
    lab.report(start, static_cast<double>(block.start - first));
    lab.report(end, static_cast<double>(block.end - first));
    lab.report(sm, static_cast<double>(block.sm));
  }
  return std::all_of(blocks.begin(), blocks.end(), [](const BlockTimes& block) { return block.end > block.start; });
}

}  // namespace wb
