// An ordinary CUDA program that knows nothing of Warpboard, to be traced. The first argument chooses what it does.
#include <nvtx3/nvToolsExt.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

namespace sample {

__global__ void count(unsigned* value) { atomicAdd(value, 1); }

__global__ void linger(long long cycles) {
  for (const long long start = clock64(); clock64() - start < cycles;) {
  }
}

void launch(unsigned* value, long times) {
  for (long i = 0; i < times; ++i) count<<<1, 1>>>(value);
  cudaDeviceSynchronize();
}

/// Two threads, a child process, a range, an event, and each of the classic mistakes.
void everything(const char* self, unsigned* value) {
  nvtxRangePushA("main <phase>");
  cudaStream_t stream = nullptr;
  cudaStream_t other = nullptr;
  cudaEvent_t event = nullptr;
  cudaStreamCreate(&stream);
  cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
  cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
  linger<<<1, 1>>>(1);
  count<<<1, 1>>>(value);
  linger<<<1, 1, 0, stream>>>(4'000'000);
  cudaEventRecord(event, stream);
  cudaStreamWaitEvent(other, event);
  count<<<1, 1, 0, other>>>(value);
  count<<<1, 1>>>(value);
  unsigned onHost = 0;
  cudaMemcpyAsync(&onHost, value, sizeof onHost, cudaMemcpyDeviceToHost, stream);
  cudaDeviceSynchronize();
  cudaDeviceSynchronize();
  for (int i = 0; i < 4; ++i) {
    unsigned* scratch = nullptr;
    cudaMalloc(&scratch, 1024);
    count<<<1, 1>>>(scratch);
    cudaFree(scratch);
  }
  std::thread([&] { launch(value, 5); }).join();
  nvtxRangePop();
  if (std::system(std::string("'").append(self).append("' launches 7").c_str()) != 0) std::exit(9);
}

/// Leaves about 64 MiB free, for a minute at most.
void hogMemory() {
  size_t free = 0;
  size_t total = 0;
  void* memory = nullptr;
  cudaMemGetInfo(&free, &total);
  std::puts(cudaMalloc(&memory, free - (size_t{64} << 20U)) == cudaSuccess ? "full" : "failed");
  std::fflush(stdout);
  std::this_thread::sleep_for(std::chrono::seconds(60));
}

}  // namespace sample

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv, argv + argc);
  const std::string& mode = words.at(1);
  unsigned* value = nullptr;
  if (cudaMalloc(&value, sizeof *value) != cudaSuccess) return 1;
  cudaMemset(value, 0, sizeof *value);
  if (mode == "everything") {
    sample::everything(argv[0], value);
    return 3;
  }
  if (mode == "hog") sample::hogMemory();
  if (mode == "free") {
    size_t free = 0;
    size_t total = 0;
    cudaMemGetInfo(&free, &total);
    std::printf("%zu\n", free);
    return 0;
  }
  const long launches = words.size() > 2 ? std::stol(words[2]) : 10;
  sample::launch(value, 1);
  const auto start = std::chrono::steady_clock::now();
  sample::launch(value, launches - 1);
  std::printf("%.1f ns per launch\n",
              std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() /
                  static_cast<double>(launches));
  std::fflush(stdout);
  if (mode == "crash") std::abort();
  if (mode == "reset") cudaDeviceReset();
  return 0;
}
