#pragma once

#include "gpu/cuda/lab.cuh"

namespace wb {

/// Scrambled 24-bit test data, exact as a float too. Zeros would hide wrong indices.
struct Pattern {
  unsigned mask = 0xFFFFFF;

  __host__ __device__ unsigned operator()(size_t index) const {
    unsigned mixed = (static_cast<unsigned>(index) + 1) * 2654435761U;
    mixed = (mixed ^ (mixed >> 15U)) * 2246822519U;
    return (mixed >> 8U) & mask;
  }
};

template <typename T, typename Formula>
__global__ void fillWith(T* values, size_t count, Formula formula) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += size_t{gridDim.x} * blockDim.x)
    values[i] = static_cast<T>(formula(i));
}

template <typename T, typename Formula>
__global__ void countWrong(const T* values, size_t count, Formula formula, unsigned* wrong) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += size_t{gridDim.x} * blockDim.x) {
    if (values[i] != static_cast<T>(formula(i))) atomicAdd(wrong, 1);
  }
}

/// Sets values[i] = formula(i), in device or pinned memory.
template <typename T, typename Formula = Pattern>
T* fill(T* values, size_t count, Formula formula = {}) {
  LAUNCH(fillWith<<<1024, 256>>>(values, count, formula));
  CHECK(cudaDeviceSynchronize());
  return values;
}

/// Whether every values[i] equals formula(i). It runs on the GPU, since gigabytes would take the host seconds.
template <typename T, typename Formula = Pattern>
bool matches(Lab& lab, const T* values, size_t count, Formula formula = {}) {
  unsigned* wrong = lab.upload(std::vector<unsigned>{0});
  LAUNCH(countWrong<<<1024, 256>>>(values, count, formula, wrong));
  return Lab::download(wrong, 1)[0] == 0;
}

/// Overwrites an output, so that an element which nothing writes cannot pass a check.
template <typename T>
void poison(T* values, size_t count) {
  CHECK(cudaMemset(values, 0xFF, count * sizeof(T)));
}

}  // namespace wb
