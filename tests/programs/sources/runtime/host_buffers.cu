#include <cstdio>
#include <cstdlib>
__global__ void clear(int* a) { a[threadIdx.x] = 0; }  //! bad-address argument
int main() {
  int *device, onStack[100], *small = (int*)malloc(1000), *large = (int*)malloc(4000);
  cudaMalloc(&device, 4000);
  cudaMemset(device, 0, 4000);
  cudaMemcpy(onStack, device, sizeof onStack, cudaMemcpyDeviceToHost);
  cudaMemcpy(large, device, 4000, cudaMemcpyDeviceToHost);
  cudaMemcpy(onStack, device, 4000, cudaMemcpyDeviceToHost);  //! out-of-bounds
  cudaMemcpy(small, device, 4000, cudaMemcpyDeviceToHost);  //! out-of-bounds
  free(small);
  free(device);  //! bad-address
  clear<<<1, 32>>>(large);  //! bad-address argument
  printf("%d\n", onStack[99] + large[999]);  //> 0
}
