#include <cassert>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <future>
__global__ void spin(long long cycles) {
  for (const long long start = clock64(); clock64() - start < cycles;) {}
}
__global__ void greet(int number) { printf("kernel %d\n", number); }
int main() {
  int khz;
  cudaDeviceGetAttribute(&khz, cudaDevAttrClockRate, 0);
  const long long hundredSeconds = 100'000LL * khz;
  cudaEvent_t start, stop;
  cudaStream_t s[2];
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  for (auto& stream : s) cudaStreamCreate(&stream);

  // Far longer than any pause of the real machine, so the whole hundreds are exact.
  const auto began = std::chrono::steady_clock::now();
  const clock_t ticks = clock();
  cudaEventRecord(start);
  spin<<<1, 1>>>(hundredSeconds);
  for (auto& stream : s) spin<<<1, 1, 0, stream>>>(hundredSeconds);
  cudaEventRecord(stop);
  assert(cudaEventQuery(stop) == cudaErrorNotReady && cudaGetLastError() == cudaSuccess);
  cudaEventSynchronize(stop);
  float ms;
  cudaEventElapsedTime(&ms, start, stop);
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
  printf("%.0f %.0f %.0f\n", ms / 1e5, took.count() / 100, (clock() - ticks) / 100.0 / CLOCKS_PER_SEC);  //> 2 2 2

  spin<<<1, 1>>>(hundredSeconds);
  while (cudaStreamQuery(0) == cudaErrorNotReady) {}

  // The clocks are now minutes ahead of the real ones, and a timed wait must still end.
  std::promise<void> unkept;
  assert(unkept.get_future().wait_for(std::chrono::milliseconds(1)) == std::future_status::timeout);
  assert(std::async(std::launch::async, [] { return 1; }).get() == 1);

  greet<<<1, 1>>>(1);
  puts("host first");  //> host first
  cudaDeviceSynchronize();  //> kernel 1
  puts("host last");  //> host last
}
