// As textbooks time a reduction: upload, sum and download, again and again. It holds 800 MB.
#include <cstdio>
#include <vector>

constexpr int kBlock = 128;

__global__ void sumBlocks(const float* in, float* sums, int n) {
  __shared__ float tile[kBlock];
  int i = blockIdx.x * kBlock + threadIdx.x;
  tile[threadIdx.x] = i < n ? in[i] : 0;
  __syncthreads();
  for (int half = kBlock / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) tile[threadIdx.x] += tile[threadIdx.x + half];
    __syncthreads();
  }
  if (threadIdx.x == 0) sums[blockIdx.x] = tile[0];
}

int main() {
  const int n = 100'000'000, blocks = n / kBlock;
  std::vector<float> values(n, 1), partial(blocks);
  float *in, *sums;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&sums, blocks * sizeof(float));
  for (int repeat = 0; repeat < 300; ++repeat) {
    cudaMemcpy(in, values.data(), n * sizeof(float), cudaMemcpyHostToDevice);
    sumBlocks<<<blocks, kBlock>>>(in, sums, n);
    cudaMemcpy(partial.data(), sums, blocks * sizeof(float), cudaMemcpyDeviceToHost);
    double total = 0;
    for (float sum : partial) total += sum;
    if (total != n) return 1;
  }
}
