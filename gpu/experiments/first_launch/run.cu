#include <cstdlib>

#include "gpu/cuda/lab.cuh"

namespace wb::first_launch {
namespace {

__host__ __device__ unsigned scrambled(unsigned x) {
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
  for (unsigned i = 0; i < 1024; ++i) x = (x * (2 * i + 3)) ^ (x >> 5U);
  return x;
}

// [shown
// Unrolled into a few thousand instructions, so that there is something to load and to compile.
__global__ void scramble(unsigned* value) { *value = scrambled(*value); }
// shown]

/// A driver runs the machine code of any toolkit of its major version, but not the PTX of one newer than itself.
bool refusesPtx(cudaError_t status) {
  return status == cudaErrorUnsupportedPtxVersion || status == cudaErrorInvalidPtx ||
         status == cudaErrorNoKernelImageForDevice || status == cudaErrorJitCompilerNotFound ||
         status == cudaErrorJitCompilationDisabled;
}

}  // namespace

void run(Lab& lab) {
  const auto gpu = static_cast<int>(lab.input("gpu")[0]);
  const long long launches = lab.number("launches");
  // The runner starts a new process for each variant, with one of these set.
  const char* loading = std::getenv("CUDA_MODULE_LOADING");
  const bool eager = loading != nullptr && std::string(loading) == "EAGER";
  const char* jit = std::getenv("CUDA_FORCE_PTX_JIT");
  unsigned* value = nullptr;
  const bool fromPtx = jit != nullptr && jit[0] == '1';
  const Work launchAll = [&] {
    // [shown
    LIBRARY(CHECK(cudaSetDevice(gpu)));  // creates the context
    CHECK(cudaMalloc(&value, sizeof(unsigned)));
    CHECK(cudaMemset(value, 1, sizeof(unsigned)));
    for (long long i = 0; i < launches; ++i) {
      LIBRARY(LAUNCH(scramble<<<1, 1>>>(value)));  // the first also loads the kernel
      CHECK(cudaDeviceSynchronize());
    }
    // shown]
  };
  try {
    lab.measure(fromPtx ? "ptx" : eager ? "eager" : "lazy", launchAll, {.timing = Trial::Timing::Once});
  } catch (const CudaError& error) {
    if (!fromPtx || !refusesPtx(error.status())) throw;
    lab.note("ptxRefused", cudaGetErrorName(error.status()));
    return;
  }
  lab.verify("the kernel computes what the host does", [&] {
    unsigned expected = 0x01010101;
    for (long long i = 0; i < launches; ++i) expected = scrambled(expected);
    return Lab::download(value, 1)[0] == expected;
  });
}

}  // namespace wb::first_launch
