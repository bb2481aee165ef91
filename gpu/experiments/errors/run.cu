#include "gpu/cuda/lab.cuh"

namespace wb::errors {
namespace {

// [shown
__global__ void store(int* target) { *target = 42; }
// shown]

}  // namespace

void run(Lab& lab) {
  const auto depth = static_cast<unsigned>(lab.number("block_z"));
  CHECK(cudaSetDevice(static_cast<int>(lab.input("gpu")[0])));
  lab.report("limit", Lab::attribute(cudaDevAttrMaxBlockDimZ));
  int* valid = nullptr;
  CHECK(cudaMalloc(&valid, sizeof(int)));
  LAUNCH(store<<<1, 1>>>(valid));
  lab.verify("a sound launch stores its value", [&] { return Lab::download(valid, 1)[0] == 42; });
  const auto log = [&](const char* step, cudaError_t status) { lab.note(step, cudaGetErrorName(status)); };
  const Trial once{.timing = Trial::Timing::Once};

  lab.measure(
      "configuration",
      [&] {
        // [shown
        UNCHECKED(store<<<1, dim3(1, 1, depth)>>>(valid));
        log("configured", cudaGetLastError());  // known at once
        log("afterConfigured", UNCHECKED(cudaDeviceSynchronize()));
        // shown]
      },
      once);
  int* more = nullptr;
  lab.measure(
      "address",
      [&] {
        // [shown
        UNCHECKED(store<<<1, 1>>>(nullptr));
        log("launched", cudaGetLastError());  // the kernel has not run yet
        log("synchronised", UNCHECKED(cudaDeviceSynchronize()));
        cudaGetLastError();  // would clear an ordinary error
        log("allocated", UNCHECKED(cudaMalloc(&more, sizeof(int))));
        // shown]
      },
      once);
  lab.measure(
      "reset",
      [&] {
        // [shown
        log("reset", UNCHECKED(cudaDeviceReset()));  // destroys this process's context, not the GPU's state
        log("allocatedAgain", UNCHECKED(cudaMalloc(&more, sizeof(int))));
        // shown]
      },
      once);
}

}  // namespace wb::errors
