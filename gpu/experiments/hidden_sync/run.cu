#include <utility>

#include "gpu/cuda/lab.cuh"
#include "gpu/experiments/shared/tickets.cuh"

namespace wb::hidden_sync {

void run(Lab& lab) {
  const std::string& call = lab.setting("call");
  const size_t bytes = lab.number("size_mib") << 20U;
  const long long duration = 4 * kMs;
  cudaStream_t first = lab.stream(cudaStreamNonBlocking);
  cudaStream_t second = lab.stream(cudaStreamNonBlocking);
  const Tickets tickets(lab);
  unsigned* board = tickets.board;
  lab.spend(2 * bytes);

  void* onDevice = nullptr;
  void* onHost = nullptr;
  const Work release = [&] {
    cudaFree(std::exchange(onDevice, nullptr));
    cudaFreeHost(std::exchange(onHost, nullptr));
  };
  const bool hasPools = Lab::attribute(cudaDevAttrMemoryPoolsSupported) != 0;
  if (hasPools) {
    // By default the pool hands its memory back at every synchronisation, and has to ask for it again.
    cudaMemPool_t pool = nullptr;
    CHECK(cudaDeviceGetDefaultMemPool(&pool, static_cast<int>(lab.input("gpu")[0])));
    std::uint64_t keepAll = UINT64_MAX;
    CHECK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keepAll));
    lab.atEnd([pool] { cudaMemPoolTrimTo(pool, 0); });
  }

  // What the call costs with no kernel to wait for, which tells a slow call from a waiting one.
  for (int repeat = 0; repeat < 3; ++repeat) {
    if (call == "free") CHECK(cudaMalloc(&onDevice, bytes));
    const auto start = std::chrono::steady_clock::now();
    if (call == "free") CHECK(cudaFree(std::exchange(onDevice, nullptr)));
    if (call == "malloc") CHECK(cudaMalloc(&onDevice, bytes));
    if (call == "malloc-host") CHECK(cudaMallocHost(&onHost, bytes));
    lab.report("alone", std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count());
    release();
  }

  for (const std::string variant : {"none", "classic", "stream-ordered"}) {
    if (variant == "stream-ordered" && !hasPools) continue;
    const std::string between = variant == "classic" ? call : variant;
    lab.measure(variant,
                [&] {
                  // [shown
                  LAUNCH(work<<<1, 32, 0, first>>>(duration, board, 1));
                  if (between == "free") CHECK(cudaFree(std::exchange(onDevice, nullptr)));
                  if (between == "malloc") CHECK(cudaMalloc(&onDevice, bytes));
                  if (between == "malloc-host") CHECK(cudaMallocHost(&onHost, bytes));
                  if (between == "stream-ordered") {
                    void* pooled = nullptr;
                    CHECK(cudaMallocAsync(&pooled, bytes, first));
                    CHECK(cudaFreeAsync(pooled, first));
                  }
                  LAUNCH(work<<<1, 32, 0, second>>>(duration, board, 2));
                  // shown]
                },
                {.before =
                     [&] {
                       tickets.trial().before();
                       if (between == "free") CHECK(cudaMalloc(&onDevice, bytes));
                     },
                 .after = release});
    lab.verify("both kernels ran", [&] { return tickets.drawn()[0] == 2; });
  }
}

}  // namespace wb::hidden_sync
