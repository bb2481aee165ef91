#include "gpu/cuda/lab.cuh"
#include "gpu/cuda/stamp.cuh"
#include "gpu/experiments/shared/ceilings.cuh"
#include "gpu/experiments/shared/pattern.cuh"

namespace wb::matmul {
namespace {

constexpr int kTile = 32;

// [shown
// Two loads from global memory for every multiply-add.
__global__ void naive(const float* a, const float* b, float* c, size_t n) {
  const Stamp stamp;
  const size_t column = blockIdx.x * kTile + threadIdx.x;
  const size_t row = blockIdx.y * kTile + threadIdx.y;
  if (row >= n || column >= n) return;
  float sum = 0;
  for (size_t k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}

// Each value is loaded once per block, and then used 32 times from shared memory.
__global__ void tiled(const float* a, const float* b, float* c, size_t n) {
  const Stamp stamp;
  __shared__ float tileA[kTile][kTile];
  __shared__ float tileB[kTile][kTile];
  const unsigned x = threadIdx.x;
  const unsigned y = threadIdx.y;
  const size_t column = blockIdx.x * kTile + x;
  const size_t row = blockIdx.y * kTile + y;
  float sum = 0;
  for (size_t first = 0; first < n; first += kTile) {
    tileA[y][x] = row < n && first + x < n ? a[row * n + first + x] : 0;
    tileB[y][x] = first + y < n && column < n ? b[(first + y) * n + column] : 0;
    __syncthreads();
    for (int k = 0; k < kTile; ++k) sum += tileA[y][k] * tileB[k][x];
    __syncthreads();
  }
  if (row < n && column < n) c[row * n + column] = sum;
}
// shown]

/// Small whole numbers keep every float sum exact, so the reference can use integers.
struct Product {
  size_t n;
  __device__ unsigned operator()(size_t index) const {
    unsigned sum = 0;
    for (size_t k = 0; k < n; ++k) sum += Pattern{15}(index / n * n + k) * Pattern{15}(n * n + k * n + index % n);
    return sum;
  }
};

}  // namespace

void run(Lab& lab) {
  const size_t n = lab.number("n");
  // The naive kernel manages at least eight operations per cycle on each SM.
  const double slowest = 8e-6 * Lab::sms() * Lab::attribute(cudaDevAttrClockRate);
  Lab::requireWithinWatchdog(2.0 * static_cast<double>(n * n * n) / slowest);
  const float* a = fill(lab.device<float>(2 * n * n), 2 * n * n, Pattern{15});
  const float* b = a + n * n;
  auto* c = lab.device<float>(n * n);
  const dim3 grid(blocksFor(n, kTile), blocksFor(n, kTile));

  for (const std::string variant : {"naive", "tiled"}) {
    poison(c, n * n);
    const Work launch = [&] {
      // [shown
      if (variant == "naive") LAUNCH(naive<<<grid, dim3(kTile, kTile)>>>(a, b, c, n));
      if (variant == "tiled") LAUNCH(tiled<<<grid, dim3(kTile, kTile)>>>(a, b, c, n));
      // shown]
    };
    lab.measure(variant, launch);
    lab.report(variant + ".byEvents", lab.gpuTime(launch));  // The clock of the ceilings, to compare it with them.
    lab.verify("every element of the product is exact", [&] { return matches(lab, c, n * n, Product{n}); });
  }
  reportCeilings(lab);
}

}  // namespace wb::matmul
