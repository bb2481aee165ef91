#pragma once

#include "gpu/cuda/lab.cuh"
#include "gpu/experiments/shared/wait.cuh"

namespace wb {

/// Stands in for real work of a known length.
static __global__ void spin(long long nanoseconds) {
  const Stamp stamp;
  spinFor(nanoseconds);
}

/// Lets spin ask for so much shared memory that two of its blocks cannot share an SM, and returns that amount.
[[maybe_unused]] static int claimMostSharedMemory() {
  const int bytes = std::min(Lab::attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin), 200 * 1024);
  CHECK(cudaFuncSetAttribute(spin, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
  return bytes;
}

}  // namespace wb
