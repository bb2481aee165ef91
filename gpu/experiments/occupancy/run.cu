#include <set>
#include <tuple>

#include "gpu/cuda/lab.cuh"
#include "gpu/cuda/stamp.cuh"
#include "gpu/experiments/occupancy/records.h"
#include "gpu/experiments/shared/block_times.cuh"
#include "gpu/experiments/shared/pattern.cuh"

namespace wb::occupancy {
namespace {

constexpr int kPerThread = 16;

/// Keeps `Live` values alive at once, so that the compiler needs a register for each.
template <int Live>
__device__ unsigned churn(unsigned seed, int rounds) {
  unsigned values[Live];
#pragma unroll
  for (int i = 0; i < Live; ++i) values[i] = seed + i;
#pragma unroll 1
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int i = 0; i < Live; ++i) values[i] = values[i] * values[(i + 1) % Live] + round;
  }
  return values[0];
}

/// The most blocks that were on one SM at the same moment.
int mostAtOnce(const std::vector<BlockTimes>& blocks) {
  std::vector<std::tuple<unsigned long long, unsigned long long, int>> changes;
  for (const BlockTimes& block : blocks) {
    changes.emplace_back(block.sm, block.start, 1);
    changes.emplace_back(block.sm, block.end, -1);
  }
  std::sort(changes.begin(), changes.end());
  int present = 0;
  int most = 0;
  for (const auto& [sm, time, change] : changes) most = std::max(most, present += change);
  return most;
}

// [shown
// A copy with one load in flight per thread: only more resident threads can hide the latency of memory.
template <int Live>
__global__ void copy(const unsigned* in, unsigned* out, size_t count, int rounds, BlockTimes* times) {
  const Stamp stamp;
  if (times != nullptr) return holdSm(50 * kUs, times);  // lets the resident blocks be counted
  const size_t first = size_t{blockIdx.x} * blockDim.x * kPerThread + threadIdx.x;
#pragma unroll 1
  for (size_t i = first; i < min(count, first + size_t{blockDim.x} * kPerThread); i += blockDim.x) {
    out[i] = rounds == 0 ? in[i] : churn<Live>(in[i], rounds);  // never taken, but it claims its registers
  }
}
// shown]

}  // namespace

void run(Lab& lab) {
  const size_t count = lab.fitted(std::max(4 * Lab::l2Bytes(), size_t{64} << 20U), 2) / sizeof(unsigned) - 3;
  const unsigned* in = fill(lab.device<unsigned>(count), count);
  auto* out = lab.device<unsigned>(count);
  const auto kernel = lab.setting("registers") == "many" ? copy<96> : copy<1>;
  const int shared = std::min(static_cast<int>(lab.number("shared_kib")) * 1024,
                              Lab::attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin));
  CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared));
  cudaFuncAttributes attributes{};
  CHECK(cudaFuncGetAttributes(&attributes, kernel));
  lab.report("registers", attributes.numRegs);
  lab.report("shared", shared);
  lab.report("threadsPerSm", Lab::attribute(cudaDevAttrMaxThreadsPerMultiProcessor));
  lab.report("blocksPerSm", Lab::attribute(cudaDevAttrMaxBlocksPerMultiprocessor));
  lab.report("registersPerSm", Lab::attribute(cudaDevAttrMaxRegistersPerMultiprocessor));
  lab.report("sharedPerSm", Lab::attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor));

  const auto chosen = static_cast<int>(lab.number("threads"));
  std::set<int> sizes{32, 48, 64, 96, 128, 256, 384, 512, 768, 1024, chosen};
  auto* times = lab.device<BlockTimes>(size_t{64} * Lab::sms());
  for (const int threads : sizes) {
    // [shown
    int resident = 0;
    CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel, threads, shared));
    // shown]
    if (resident == 0) {
      if (threads != chosen) continue;
      UNCHECKED(kernel<<<1, threads, shared>>>(in, out, count, 0, times));
      lab.note("launchStatus", cudaGetErrorName(cudaGetLastError()));
      continue;
    }
    const Work launch = [&] {
      // [shown
      LAUNCH(kernel<<<blocksFor(count, threads * kPerThread), threads, shared>>>(in, out, count, 0, nullptr));
      // shown]
    };
    const int blocks = 2 * resident * Lab::sms();
    LAUNCH(kernel<<<blocks, threads, shared>>>(in, out, count, 0, times));
    reportRecord(lab, "",
                 BlockSize{.threads = threads,
                           .calculated = resident,
                           .observed = mostAtOnce(Lab::download(times, blocks)),
                           .bandwidth = 8.0 * static_cast<double>(count) / lab.gpuTime(launch, 1)});
    if (threads != chosen) continue;
    reportBlockTimes(lab, "blocks", times, blocks);
    poison(out, count);
    lab.measure("copy", launch);
    lab.verify("the copy is exact", [&] { return matches(lab, out, count); });
  }
}

}  // namespace wb::occupancy
