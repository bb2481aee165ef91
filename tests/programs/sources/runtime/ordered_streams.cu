// Correct idioms, none of which may give a finding.
#include <cstdio>
#include <mutex>
#include <thread>
__global__ void everyOther(char* a, int first) { a[2 * threadIdx.x + first] = 1; }
__global__ void count(int* total) { atomicAdd(total, 1); }
__global__ void twice(int* a) { a[threadIdx.x] *= 2; }
__global__ void signal(int* data, volatile int* flag) {
  *data = 42;
  __threadfence_system();
  *flag = 1;
}
__global__ void answer(volatile int* question, int* reply) {
  while (*question == 0) {}
  *reply = *question + 1;
}
std::mutex gate;
bool called;
int withoutReturn() { called = false; }
int main() {
  int *a, *host, *managed;
  cudaStream_t s[2];
  cudaEvent_t done[2];
  for (auto& stream : s) cudaStreamCreate(&stream);
  for (auto& event : done) cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
  cudaMalloc(&a, 256);
  cudaMallocHost(&host, 256);
  cudaMallocManaged(&managed, 256);

  cudaMemset(a, 0, 256);
  for (int i = 0; i < 2; ++i) everyOther<<<1, 32, 0, s[i]>>>((char*)a, i);
  for (int i = 0; i < 2; ++i) count<<<1, 32, 0, s[i]>>>(a + 63);
  cudaMemcpy(host, a, 256, cudaMemcpyDeviceToHost);
  printf("%x %d\n", host[0], host[63]);  //> 1010101 64

  int sum = 0;
  for (int chunk = 0; chunk < 8; ++chunk) {
    const int half = chunk % 2;
    cudaEventSynchronize(done[half]);
    if (chunk >= 2) sum += host[32 * half];
    for (int i = 0; i < 32; ++i) host[32 * half + i] = chunk;
    cudaMemcpyAsync(a + 32 * half, host + 32 * half, 128, cudaMemcpyHostToDevice, s[half]);
    twice<<<1, 32, 0, s[half]>>>(a + 32 * half);
    cudaMemcpyAsync(host + 32 * half, a + 32 * half, 128, cudaMemcpyDeviceToHost, s[half]);
    cudaEventRecord(done[half], s[half]);
  }
  cudaEventRecord(done[0], 0);
  cudaStreamSynchronize(0);
  printf("%d %d\n", sum, host[63]);  //> 30 14

  managed[0] = 4;
  twice<<<1, 32, 0, s[0]>>>(managed);
  managed[40] = 1;
  std::thread([&] { cudaStreamSynchronize(s[0]); }).join();
  printf("%d\n", managed[0]);  //> 8

  host[1] = 0;
  signal<<<1, 1, 0, s[0]>>>(host, host + 1);
  while (*(volatile int*)(host + 1) == 0) {}
  printf("%d\n", host[0]);  //> 42
  cudaDeviceSynchronize();

  host[0] = 0;
  answer<<<1, 1, 0, s[0]>>>(host, a);
  cudaMemcpyAsync(host + 2, a, 4, cudaMemcpyDeviceToHost, s[0]);
  twice<<<1, 32, 0, s[1]>>>(managed);
  cudaEventRecord(done[0], s[0]);
  printf("%s\n", cudaGetErrorName(cudaEventQuery(done[0])));  //> cudaErrorNotReady
  *(volatile int*)host = 6;
  cudaDeviceSynchronize();
  printf("%d %d\n", host[2], managed[0]);  //> 7 16

  withoutReturn();
  gate.lock();
  cudaLaunchHostFunc(s[1], [](void* p) { std::lock_guard<std::mutex> open(gate); *(int*)p = 50; }, managed);
  twice<<<1, 32, 0, s[1]>>>(managed);
  cudaStreamAddCallback(s[1], [](cudaStream_t, cudaError_t, void*) { called = true; }, nullptr, 0);
  gate.unlock();
  while (!called) {}
  printf("%d\n", managed[0]);  //> 100
}
