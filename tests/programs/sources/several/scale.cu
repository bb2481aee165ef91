#include <scale.h>
extern __constant__ int factor;
__device__ int times(int a, int b);
__global__ void scale(int* p, int value) { *p = times(value, factor); }
int scaled(int value) {
  int* p;
  cudaMalloc(&p, sizeof value);
  scale<<<1, 1>>>(p, value);
  cudaMemcpy(&value, p, sizeof value, cudaMemcpyDeviceToHost);
  return value;
}
