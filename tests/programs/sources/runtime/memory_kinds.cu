#include <cassert>
#include <cstdio>
#include <vector>
__constant__ int weights[2];
__device__ int total = 1;
__managed__ int counter = 5;
__global__ void weigh(int* a) {
  a[threadIdx.x] *= weights[threadIdx.x % 2];
  atomicAdd(&total, a[threadIdx.x]);
  atomicAdd(&counter, 1);
}
cudaMemoryType typeOf(const void* pointer) {
  cudaPointerAttributes attributes;
  cudaPointerGetAttributes(&attributes, pointer);
  return attributes.type;
}
int main() {
  int two[] = {2, 3}, sum, *managed, *mapped, *alias, *ordered;
  cudaMemcpyToSymbol(weights, two, sizeof two);
  cudaMallocManaged(&managed, 16);
  cudaHostAlloc(&mapped, 16, cudaHostAllocMapped);
  std::vector<int> registered(4, 1);
  cudaHostRegister(registered.data(), 16, cudaHostRegisterMapped);
  cudaHostGetDevicePointer(&alias, registered.data(), 0);
  cudaMallocAsync(&ordered, 16, 0);
  for (int i = 0; i < 4; ++i) managed[i] = mapped[i] = 1;
  cudaMemcpyAsync(ordered, mapped, 16, cudaMemcpyDefault);
  assert(typeOf(managed) == cudaMemoryTypeManaged && typeOf(alias) == cudaMemoryTypeHost);
  assert(typeOf(ordered) == cudaMemoryTypeDevice && typeOf(two) == cudaMemoryTypeUnregistered);
  for (int* array : {managed, mapped, alias, ordered}) weigh<<<1, 4>>>(array);
  cudaFreeAsync(ordered, 0);
  cudaMemcpyFromSymbol(&sum, total, sizeof sum);
  printf("%d %d %d %d %d\n", managed[0], mapped[1], registered[2], sum, counter);  //> 2 3 2 41 21
  cudaHostUnregister(registered.data());

  char letters[] = "abcdefghijkl", back[13] = {}, *rows;
  size_t pitch, before, after, all;
  cudaMemGetInfo(&before, &all);
  cudaMallocPitch(&rows, &pitch, 4, 3);
  cudaMemGetInfo(&after, &all);
  cudaMemcpy2D(rows, pitch, letters, 4, 4, 3, cudaMemcpyHostToDevice);
  cudaMemset2D(rows + 1, pitch, '.', 2, 2);
  cudaMemcpy2D(back, 4, rows, pitch, 4, 3, cudaMemcpyDeviceToHost);
  printf("%s %zu %zu\n", back, pitch, before - after);  //> a..de..hijkl 512 1536

  cudaMemcpy3DParms copy = {};
  copy.extent = make_cudaExtent(2, 2, 3);
  cudaMalloc3D(&copy.dstPtr, copy.extent);
  copy.srcPtr = make_cudaPitchedPtr(letters, 2, 2, 2);
  copy.kind = cudaMemcpyDefault;
  cudaMemcpy3D(&copy);
  copy.srcPtr = copy.dstPtr;
  copy.srcPos = make_cudaPos(1, 0, 1);
  copy.dstPtr = make_cudaPitchedPtr(back, 1, 1, 2);
  copy.extent = make_cudaExtent(1, 2, 2);
  cudaMemcpy3D(&copy);
  printf("%.4s\n", back);  //> fhjl

  cudaDeviceProp gpu;
  int blocks, grid, block;
  cudaGetDeviceProperties(&gpu, 0);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, weigh, 256, 0);
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, weigh);
  printf("%s %d.%d %d %d %d\n", gpu.name, gpu.major, gpu.minor, blocks, grid, block);  //> NVIDIA H200 9.0 8 264 1024
}
