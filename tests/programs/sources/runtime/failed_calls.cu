// The errors are those that an H200 returned.
#include <cassert>
#include <cstdio>
#define FAILS(call, error) assert((call) == error && cudaGetLastError() == error && cudaPeekAtLastError() == cudaSuccess)
__device__ int table[4];
__global__ void nothing() {}
__global__ void __launch_bounds__(128) bounded() {}
__global__ void insist(int value) { assert(value == 5); }  //! failed-call assertion
int main() {
  char *device, *pinned, *none, plain[2000];
  float ms;
  cudaMalloc(&device, 1000);
  cudaMallocHost(&pinned, 1000);
  FAILS(cudaMalloc(&none, 1ull << 45), cudaErrorMemoryAllocation);  //! failed-call
  assert(none == nullptr);
  FAILS(cudaFree(plain), cudaErrorInvalidValue);  //! failed-call
  FAILS(cudaFree(device + 8), cudaErrorInvalidValue);  //! failed-call
  FAILS(cudaFree(pinned), cudaErrorInvalidValue);  //! failed-call
  FAILS(cudaFreeHost(device), cudaErrorInvalidValue);  //! failed-call
  FAILS(cudaMemcpy(device, plain, 1001, cudaMemcpyHostToDevice), cudaErrorInvalidValue);  //! failed-call
  FAILS(cudaMemcpy(device, plain, 8, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);  //! failed-call
  FAILS(cudaMemcpy(device, plain, 8, (cudaMemcpyKind)9), cudaErrorInvalidMemcpyDirection);  //! failed-call
  FAILS(cudaMemcpy2D(device, 4, plain, 8, 8, 2, cudaMemcpyHostToDevice), cudaErrorInvalidPitchValue);  //! failed-call
  FAILS(cudaMemset(plain, 0, 8), cudaErrorInvalidValue);  //! failed-call
  FAILS(cudaMemcpyToSymbol(table, plain, 20), cudaErrorInvalidValue);  //! failed-call
  FAILS(cudaMemcpyToSymbol(device, plain, 4), cudaErrorInvalidSymbol);  //! failed-call
  FAILS(cudaHostUnregister(plain), cudaErrorHostMemoryNotRegistered);  //! failed-call
  FAILS(cudaSetDevice(9), cudaErrorInvalidDevice);  //! failed-call
  FAILS(cudaStreamDestroy(0), cudaErrorInvalidResourceHandle);  //! failed-call
  FAILS(cudaLaunchCooperativeKernel((void*)nothing, 100000, 32, nullptr), cudaErrorCooperativeLaunchTooLarge);  //! failed-call
  for (int i = 0; i < 3; ++i) nothing<<<0, 1>>>();  //! failed-call
  nothing<<<dim3(1, 65536), 1>>>();  //! failed-call
  nothing<<<1, 1, 49153>>>();  //! failed-call
  bounded<<<1, 256>>>();  //! failed-call
  puts(cudaGetErrorString(cudaGetLastError()));  //> invalid argument
  cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000);
  nothing<<<1, 1, 100000>>>();
  assert(cudaMemcpy(device, pinned, 8, cudaMemcpyDeviceToHost) == cudaSuccess && cudaGetLastError() == cudaSuccess);

  cudaEvent_t event;
  cudaEventCreate(&event);
  FAILS(cudaEventElapsedTime(&ms, event, event), cudaErrorInvalidResourceHandle);  //! failed-call

  cudaStream_t stream;
  cudaGraph_t graph;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  FAILS(cudaStreamSynchronize(stream), cudaErrorStreamCaptureUnsupported);  //! failed-call
  FAILS(cudaStreamEndCapture(stream, &graph), cudaErrorStreamCaptureInvalidated);

  insist<<<1, 1>>>(1);  //! failed-call assertion
  assert(cudaGetLastError() == cudaSuccess);
  puts(cudaGetErrorName(cudaDeviceSynchronize()));  //> cudaErrorAssert
  assert(cudaFree(device) == cudaErrorAssert);
}
