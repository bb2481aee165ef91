#include "gpu/cuda/lab.cuh"
#include "gpu/cuda/stamp.cuh"
#include "gpu/experiments/shared/pattern.cuh"

namespace wb::transpose {
namespace {

// [shown
// Neighbouring lanes read neighbours, and write a whole row apart.
__global__ void readCoalesced(const float* in, float* out, size_t n) {
  const Stamp stamp;
  const size_t x = blockIdx.x * 32 + threadIdx.x;
  const size_t y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < n && y < n) out[x * n + y] = in[y * n + x];
}

// The other way round. __ldg asks for the read-only cache.
template <bool Ldg>
__global__ void writeCoalesced(const float* in, float* out, size_t n) {
  const Stamp stamp;
  const size_t x = blockIdx.x * 32 + threadIdx.x;
  const size_t y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < n && y < n) out[y * n + x] = Ldg ? __ldg(&in[x * n + y]) : in[x * n + y];
}

// Both sides coalesced: the turn happens in shared memory. 32 × 8 threads.
template <int Pitch>
__global__ void tiled(const float* in, float* out, size_t n) {
  const Stamp stamp;
  __shared__ float tile[32][Pitch];
  const size_t left = blockIdx.x * size_t{32};
  const size_t top = blockIdx.y * size_t{32};
  const unsigned x = threadIdx.x;
#pragma unroll
  for (unsigned step = 0; step < 32; step += 8) {
    const unsigned y = threadIdx.y + step;
    if (left + x < n && top + y < n) tile[y][x] = in[(top + y) * n + left + x];
  }
  __syncthreads();
#pragma unroll
  for (unsigned step = 0; step < 32; step += 8) {
    const unsigned y = threadIdx.y + step;
    if (top + x < n && left + y < n) out[(left + y) * n + top + x] = tile[x][y];  // a column
  }
}

// A tile of 128 rows by 64, with all 16 of a thread's loads in flight before its first store.
// Consecutive blocks walk down the input, so that their writes continue the same output rows.
__global__ void __launch_bounds__(512) tuned(const float* __restrict__ in, float* __restrict__ out, size_t n) {
  const Stamp stamp;
  __shared__ float tile[128][65];
  const size_t left = blockIdx.y * size_t{64};
  const size_t top = blockIdx.x * size_t{128};
  unsigned x = threadIdx.x % 64;
  unsigned y = threadIdx.x / 64;
  float held[16];
#pragma unroll
  for (unsigned i = 0; i < 16; ++i) {
    const unsigned row = y + 8 * i;
    held[i] = left + x < n && top + row < n ? in[(top + row) * n + left + x] : 0;
  }
#pragma unroll
  for (unsigned i = 0; i < 16; ++i) tile[y + 8 * i][x] = held[i];
  __syncthreads();
  x = threadIdx.x % 128;
  y = threadIdx.x / 128;
#pragma unroll
  for (unsigned i = 0; i < 16; ++i) {
    const unsigned row = y + 4 * i;
    if (top + x < n && left + row < n) out[(left + row) * n + top + x] = tile[x][row];
  }
}
// shown]

struct Transposed {
  size_t n;
  __device__ unsigned operator()(size_t index) const { return Pattern()(index % n * n + index / n); }
};

}  // namespace

void run(Lab& lab) {
  size_t n = lab.number("n");
  while (n > 64 && 2 * n * n * sizeof(float) > lab.budget() / 10 * 9) n /= 2;
  const float* in = fill(lab.device<float>(n * n), n * n);
  auto* out = lab.device<float>(n * n);
  lab.report("n", static_cast<double>(n));
  const dim3 tiles(blocksFor(n, 32), blocksFor(n, 32));
  const dim3 bigTiles(blocksFor(n, 128), blocksFor(n, 64));

  const auto step = [&](const std::string& variant, const Work& launch) {
    poison(out, n * n);
    lab.measure(variant, launch);
    lab.verify("out[x][y] = in[y][x] everywhere", [&] { return matches(lab, out, n * n, Transposed{n}); });
  };
  // [shown
  step("read-coalesced", [&] { LAUNCH(readCoalesced<<<tiles, dim3(32, 32)>>>(in, out, n)); });
  step("write-coalesced", [&] { LAUNCH(writeCoalesced<false><<<tiles, dim3(32, 32)>>>(in, out, n)); });
  step("ldg", [&] { LAUNCH(writeCoalesced<true><<<tiles, dim3(32, 32)>>>(in, out, n)); });
  step("tile32", [&] { LAUNCH(tiled<32><<<tiles, dim3(32, 8)>>>(in, out, n)); });
  step("tile33", [&] { LAUNCH(tiled<33><<<tiles, dim3(32, 8)>>>(in, out, n)); });
  step("tuned", [&] { LAUNCH(tuned<<<bigTiles, 512>>>(in, out, n)); });
  lab.measure("copy", [&] { CHECK(cudaMemcpyAsync(out, in, n * n * sizeof(float), cudaMemcpyDeviceToDevice)); });
  // shown]
}

}  // namespace wb::transpose
