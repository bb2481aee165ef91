#pragma once

#include "gpu/cuda/stamp.cuh"

namespace wb {

/// Spins until `nanoseconds` after `start`, and never for more than ten seconds.
__device__ inline void spinSince(unsigned long long start, long long nanoseconds) {
  const unsigned long long end = start + min(nanoseconds, 10'000'000'000LL);
  while (gpuNow() < end) {
  }
}

__device__ inline void spinFor(long long nanoseconds) { spinSince(gpuNow(), nanoseconds); }

/// Keeps a whole block on its SM. Only one thread reads the clock, since thousands would slow each other down.
__device__ inline void holdBlockSince(unsigned long long start, long long nanoseconds) {
  if (threadIdx.x == 0) spinSince(start, nanoseconds);
  __syncthreads();
}

__device__ inline unsigned long long blockStart() { return threadIdx.x == 0 ? gpuNow() : 0; }

}  // namespace wb
