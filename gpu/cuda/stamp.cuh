#pragma once

#include <cuda_runtime.h>

namespace wb {

/// The GPU's nanosecond clock. It ticks every 32 ns on Hopper and about every microsecond on older GPUs.
__device__ inline unsigned long long gpuNow() {
  unsigned long long time = 0;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
  return time;
}

__device__ inline unsigned smId() {
  unsigned id = 0;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(id));
  return id;
}

struct LaunchTimes {
  unsigned long long launch;  ///< %gridid, which counts a context's launches.
  unsigned long long start;
  unsigned long long end;
};
constexpr unsigned kStampSlots = 4096;

/// Null unless in-kernel stamps are the clock. Each source file has its own.
[[maybe_unused]] static __constant__ LaunchTimes* stampTable = nullptr;

namespace {  // NOLINT(google-build-namespaces): bound to this file's table

/// As a kernel's first statement, lets the kernel note its own start and end for far less than tracing costs.
class Stamp {
 public:
  __device__ Stamp() {
    if (stampTable != nullptr && leadsBlock() && blockNumber() == 0) {
      slot().start = gpuNow();
      slot().launch = launchNumber();
    }
  }
  Stamp(const Stamp&) = delete;
  Stamp& operator=(const Stamp&) = delete;
  __device__ ~Stamp() {
    // Blocks start roughly in order, so the last to end is among the last few waves.
    constexpr unsigned lastBlocks = 4096;
    if (stampTable != nullptr && leadsBlock() && blockNumber() + lastBlocks >= gridDim.x * gridDim.y)
      atomicMax(&slot().end, gpuNow());
  }

 private:
  __device__ static bool leadsBlock() { return threadIdx.x == 0 && threadIdx.y == 0; }
  __device__ static unsigned blockNumber() { return blockIdx.y * gridDim.x + blockIdx.x; }
  __device__ static unsigned long long launchNumber() {
    unsigned long long number = 0;
    asm("mov.u64 %0, %%gridid;" : "=l"(number));
    return number;
  }
  __device__ static LaunchTimes& slot() { return stampTable[launchNumber() % kStampSlots]; }
};

}  // namespace
}  // namespace wb
