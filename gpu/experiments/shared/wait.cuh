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

}  // namespace wb
