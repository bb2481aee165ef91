#include <numeric>
#include <tuple>

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/device/device_reduce.cuh>

#include "gpu/cuda/lab.cuh"
#include "gpu/experiments/shared/pattern.cuh"

namespace wb::reduction {
namespace {

namespace cg = cooperative_groups;
constexpr int kBlock = 128;
constexpr unsigned kAllLanes = 0xFFFFFFFF;

// [shown
template <typename Real>
__device__ Real element(const Real* x, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  return i < n ? x[i] : 0;
}

// Every thread adds to the same address.
template <typename Real>
__global__ void byAtomics(const Real* x, size_t n, Real* sum) {
#if __CUDA_ARCH__ < 600
  if constexpr (sizeof(Real) == 4)  // atomicAdd for doubles came with Pascal
#endif
    atomicAdd(sum, element(x, n));
}

// Halves the block's values until `keep` are left.
template <typename Real>
__device__ void fold(Real* y, unsigned keep) {
  __syncthreads();
  for (unsigned offset = blockDim.x / 2; offset >= keep; offset /= 2) {
    if (threadIdx.x < offset) y[threadIdx.x] += y[threadIdx.x + offset];
    __syncthreads();
  }
}

// These leave one sum per block, for a second, small launch to add up.
template <typename Real>
__global__ void inGlobal(Real* padded, Real* sums) {  // destroys its input
  Real* y = padded + size_t{blockIdx.x} * blockDim.x;
  fold(y, 1);
  if (threadIdx.x == 0) sums[blockIdx.x] = y[0];
}

template <typename Real, bool Dynamic>
__global__ void inShared(const Real* x, size_t n, Real* sums) {
  __shared__ Real fixed[Dynamic ? 1 : kBlock];
  extern __shared__ double sizedAtLaunch[];
  Real* y = Dynamic ? reinterpret_cast<Real*>(sizedAtLaunch) : fixed;
  y[threadIdx.x] = element(x, n);
  fold(y, 1);
  if (threadIdx.x == 0) sums[blockIdx.x] = y[0];
}

template <typename Real>
__device__ Real warpSum(Real value) {
  for (int offset = 16; offset > 0; offset /= 2) value += __shfl_down_sync(kAllLanes, value, offset);
  return value;
}

// The last five steps stay in one warp's registers, with no barriers.
template <typename Real, bool Groups>
__global__ void byShuffles(const Real* x, size_t n, Real* sums) {
  __shared__ Real y[kBlock];
  y[threadIdx.x] = element(x, n);
  fold(y, 32);
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  if (threadIdx.x >= 32) return;
  const Real total = Groups ? cg::reduce(warp, y[threadIdx.x], cg::plus<Real>()) : warpSum(y[threadIdx.x]);
  if (threadIdx.x == 0) sums[blockIdx.x] = total;
}

template <typename Real>
__device__ Real blockSum(Real value) {
  __shared__ Real ofWarp[32];
  value = warpSum(value);
  __syncthreads();
  if (threadIdx.x % 32 == 0) ofWarp[threadIdx.x / 32] = value;
  __syncthreads();
  return warpSum(threadIdx.x % 32 < blockDim.x / 32 ? ofWarp[threadIdx.x % 32] : 0);
}

// One wave of blocks streams through the data in 16-byte loads. The block that ends last adds up the others.
template <typename Real>
__global__ void __launch_bounds__(512, 2) tuned(const Real* x, size_t n, Real* sum, Real* partial, unsigned* finished) {
  constexpr int width = 16 / sizeof(Real);
  using Pack = std::conditional_t<width == 4, float4, double2>;
  const auto* packs = reinterpret_cast<const Pack*>(x);
  const size_t count = n / width;
  Real lanes[width] = {};
  for (size_t first = blockIdx.x * size_t{2048} + threadIdx.x; first < count; first += gridDim.x * size_t{2048}) {
    Pack held[4];  // Four loads in flight. __ldcs: read once, so not worth caching.
#pragma unroll
    for (size_t u = 0; u < 4; ++u) held[u] = first + 512 * u < count ? __ldcs(packs + first + 512 * u) : Pack{};
    for (const Pack& pack : held) {
      for (int k = 0; k < width; ++k) lanes[k] += reinterpret_cast<const Real*>(&pack)[k];
    }
  }
  const size_t thread = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  Real total = thread < n % width ? x[n - 1 - thread] : 0;
  for (const Real lane : lanes) total += lane;
  total = blockSum(total);

  if (gridDim.x > 1) {
    bool last = false;
    if (threadIdx.x == 0) {
      partial[blockIdx.x] = total;
      __threadfence();
      last = atomicInc(finished, gridDim.x - 1) == gridDim.x - 1;
      __threadfence();
    }
    if (__syncthreads_or(last) == 0) return;
    total = 0;
    for (unsigned i = threadIdx.x; i < gridDim.x; i += blockDim.x) total += static_cast<volatile Real*>(partial)[i];
    total = blockSum(total);
  }
  if (threadIdx.x == 0) *sum = total;
}
// shown]

/// Keeps every lane's value after each shuffle, for the picture.
__global__ void watchShuffles(int* steps) {
  int value = static_cast<int>(Pattern{7}(threadIdx.x)) + 1;
  for (int offset = 16, step = 0; step < 6; offset /= 2, ++step) {
    steps[32 * step + threadIdx.x] = value;
    value += __shfl_down_sync(kAllLanes, value, offset);
  }
}

struct Constant {
  __host__ __device__ double operator()(size_t /*index*/) const { return 1.23; }
};

template <typename Real>
void climb(Lab& lab, size_t n) {
  // Small whole numbers add up exactly in any order, so they test each kernel to the last element.
  constexpr size_t checked = 100'003;
  const size_t room = size_t{blocksFor(std::max(n, checked), kBlock)} * kBlock;
  Real* values = fill(lab.device<Real>(n), n, Constant());
  Real* wholeNumbers = fill(lab.device<Real>(checked), checked, Pattern{63});
  Real exact = 0;
  for (size_t i = 0; i < checked; ++i) exact += static_cast<Real>(Pattern{63}(i));
  auto* scratch = lab.device<Real>(room);
  auto* sums = lab.device<Real>(room / kBlock);
  auto* sum = lab.device<Real>(1);
  unsigned* finished = lab.upload(std::vector<unsigned>{0});
  int blocksPerSm = 0;
  CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocksPerSm, tuned<Real>, 512, 0));
  const unsigned wave = Lab::sms() * blocksPerSm;
  size_t cubBytes = 0;
  CHECK(cub::DeviceReduce::Sum(nullptr, cubBytes, values, sum, static_cast<int>(room)));
  char* cubSpace = lab.device<char>(cubBytes);
  cudaFuncAttributes built{};
  CHECK(cudaFuncGetAttributes(&built, byAtomics<Real>));
  const bool hasAtomics = sizeof(Real) == 4 || built.ptxVersion >= 60;

  const Real* x = nullptr;
  size_t count = 0;
  unsigned blocks = 0;
  const auto step = [&](const std::string& variant, const Work& launch) {
    const Work prepare = [&] {
      blocks = blocksFor(count, kBlock);
      CHECK(cudaMemset(sum, 0, sizeof(Real)));
      if (variant != "global") return;
      CHECK(cudaMemset(scratch, 0, room * sizeof(Real)));
      CHECK(cudaMemcpy(scratch, x, count * sizeof(Real), cudaMemcpyDeviceToDevice));
    };
    std::tie(x, count) = std::pair(values, n);
    lab.measure(variant, launch, {.before = prepare});
    lab.report(variant + ".sum", Lab::download(sum, 1)[0]);
    lab.verify("every kernel adds 100,003 whole numbers exactly", [&] {
      std::tie(x, count) = std::pair(wholeNumbers, checked);
      prepare();
      launch();
      return Lab::download(sum, 1)[0] == exact;
    });
  };

  const std::vector<Real> onHost(n, static_cast<Real>(1.23));
  Real serial = 0;
  const Work loop = [&] {
    // [shown
    ON_HOST(serial = std::accumulate(onHost.begin(), onHost.end(), Real{0}));
    // shown]
  };
  lab.measure("cpu", loop, Trial{{}, {}, Trial::Timing::Once});  // In a template, nvcc 12.0 garbles `.timing =`.
  lab.report("cpu.sum", serial);
  // [shown
  const auto addUp = [&](const Real* from, size_t length) {
    LAUNCH(
        tuned<<<std::min(wave, blocksFor(length * sizeof(Real), 32768)), 512>>>(from, length, sum, scratch, finished));
  };
  const auto tree = [&](const std::string& variant, const Work& launch) {
    step(variant, [&] {
      launch();
      addUp(sums, blocks);
    });
  };
  if (hasAtomics) step("atomics", [&] { LAUNCH(byAtomics<<<blocks, kBlock>>>(x, count, sum)); });
  tree("global", [&] { LAUNCH(inGlobal<<<blocks, kBlock>>>(scratch, sums)); });
  tree("static", [&] { LAUNCH(inShared<Real, false><<<blocks, kBlock>>>(x, count, sums)); });
  tree("dynamic", [&] { LAUNCH(inShared<Real, true><<<blocks, kBlock, kBlock * sizeof(Real)>>>(x, count, sums)); });
  tree("shuffles", [&] { LAUNCH(byShuffles<Real, false><<<blocks, kBlock>>>(x, count, sums)); });
  tree("groups", [&] { LAUNCH(byShuffles<Real, true><<<blocks, kBlock>>>(x, count, sums)); });
  step("tuned", [&] { addUp(x, count); });
  step("cub", [&] { CHECK(cub::DeviceReduce::Sum(cubSpace, cubBytes, x, sum, static_cast<int>(count))); });
  // shown]

  // For the table of errors: the blocks' sums, added one after another on the host.
  LAUNCH(inShared<Real, false><<<blocksFor(n, kBlock), kBlock>>>(values, n, sums));
  const std::vector<Real> ofBlocks = Lab::download(sums, blocksFor(n, kBlock));
  lab.report("trees.sum", std::accumulate(ofBlocks.begin(), ofBlocks.end(), Real{0}));
}

}  // namespace

void run(Lab& lab) {
  const bool doubles = lab.setting("type") == "double";
  size_t n = lab.number("count");
  while (n > 1000 && 2 * n * (doubles ? 8 : 4) > lab.budget() / 10 * 9) n /= 2;
  lab.report("count", static_cast<double>(n));
  doubles ? climb<double>(lab, n) : climb<float>(lab, n);

  auto* steps = lab.device<int>(size_t{6} * 32);
  LAUNCH(watchShuffles<<<1, 32>>>(steps));
  lab.reportAll("shuffleSteps", Lab::download(steps, size_t{6} * 32));
}

}  // namespace wb::reduction
