#include <bit>

#include <cub/device/device_scan.cuh>

#include "gpu/cuda/lab.cuh"
#include "gpu/cuda/stamp.cuh"
#include "gpu/experiments/scan/records.h"
#include "gpu/experiments/shared/pattern.cuh"

namespace wb::scan {
namespace {

constexpr unsigned kThreads = 256;
constexpr unsigned kPiece = 2 * kThreads;

// [shown
// Hillis and Steele: log2(n) passes, and each adds almost n pairs.
__global__ void addNeighbour(const unsigned* in, unsigned* out, size_t n, size_t distance) {
  const Stamp stamp;
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] + (i >= distance ? in[i - distance] : 0);
}

// Brent and Kung: up a tree and down again, about 2n additions in all. One piece per block.
__global__ void scanPieces(const unsigned* in, unsigned* out, size_t n, unsigned* totals) {
  const Stamp stamp;
  __shared__ unsigned x[kPiece];
  const size_t first = size_t{blockIdx.x} * kPiece;
  for (unsigned i = threadIdx.x; i < kPiece; i += kThreads) x[i] = first + i < n ? in[first + i] : 0;
  for (unsigned step = 1; step < kPiece; step *= 2) {
    __syncthreads();
    const unsigned i = (threadIdx.x + 1) * 2 * step - 1;
    if (i < kPiece) x[i] += x[i - step];
  }
  for (unsigned step = kPiece / 4; step > 0; step /= 2) {
    __syncthreads();
    const unsigned i = (threadIdx.x + 1) * 2 * step - 1;
    if (i + step < kPiece) x[i + step] += x[i];
  }
  __syncthreads();
  for (unsigned i = threadIdx.x; i < kPiece && first + i < n; i += kThreads) out[first + i] = x[i];
  if (threadIdx.x == 0) totals[blockIdx.x] = x[kPiece - 1];
}

__global__ void addEarlierPieces(unsigned* out, size_t n, const unsigned* totals) {
  const Stamp stamp;
  const size_t i = (blockIdx.x + size_t{1}) * kPiece + threadIdx.x;
  if (i < n) out[i] += totals[blockIdx.x];
}

void workEfficient(const unsigned* in, unsigned* out, size_t n, unsigned* totals) {
  const unsigned pieces = blocksFor(n, kPiece);
  LAUNCH(scanPieces<<<pieces, kThreads>>>(in, out, n, totals));
  if (pieces == 1) return;
  workEfficient(totals, totals, pieces, totals + pieces);
  LAUNCH(addEarlierPieces<<<pieces - 1, kPiece>>>(out, n, totals));
}
// shown]

/// Both schemes on 32 values, keeping every step for the picture.
__global__ void watchSteps(unsigned* rows) {
  const unsigned lane = threadIdx.x;
  unsigned* row = rows + lane;
  const auto keep = [&](unsigned value) {
    *row = value;
    row += 32;
    return value;
  };
  const auto add = [&](unsigned value, unsigned distance, bool takesPart) {
    const unsigned other = __shfl_up_sync(0xFFFFFFFF, value, distance);
    return keep(takesPart && lane >= distance ? value + other : value);
  };
  unsigned value = keep(Pattern{3}(lane) + 1);
  for (unsigned step = 1; step < 32; step *= 2) value = add(value, step, true);
  value = keep(Pattern{3}(lane) + 1);
  for (unsigned step = 1; step < 32; step *= 2) value = add(value, step, (lane + 1) % (2 * step) == 0);
  for (unsigned step = 8; step > 0; step /= 2) value = add(value, step, (lane + 1) % (2 * step) == step);
}

/// A prefix sum is right if every element exceeds the one before by its own input.
struct FromPredecessor {
  const unsigned* sums;
  __device__ unsigned operator()(size_t index) const { return (index == 0 ? 0 : sums[index - 1]) + Pattern()(index); }
};

}  // namespace

void run(Lab& lab) {
  const size_t n = lab.fitted(lab.number("count") * sizeof(unsigned), 3) / sizeof(unsigned);
  const unsigned* in = fill(lab.device<unsigned>(n), n);
  auto* out = lab.device<unsigned>(n);
  auto* spare = lab.device<unsigned>(n + 8);
  size_t cubBytes = 0;
  CHECK(cub::DeviceScan::InclusiveSum(nullptr, cubBytes, in, out, static_cast<int>(n)));
  char* cubSpace = lab.device<char>(cubBytes);
  lab.report("count", static_cast<double>(n));

  const auto step = [&](const std::string& variant, const Work& scan) {
    poison(out, n);
    lab.measure(variant, scan);
    lab.verify("every prefix sum is exact", [&] { return matches(lab, out, n, FromPredecessor{out}); });
  };
  // [shown
  step("naive", [&] {
    const unsigned* from = in;
    for (size_t distance = 1, passesLeft = std::bit_width(n - 1); distance < n; distance *= 2, --passesLeft) {
      unsigned* to = passesLeft % 2 == 1 ? out : spare;
      LAUNCH(addNeighbour<<<blocksFor(n, kThreads), kThreads>>>(from, to, n, distance));
      from = to;
    }
  });
  step("efficient", [&] { workEfficient(in, out, n, spare); });
  step("cub", [&] { CHECK(cub::DeviceScan::InclusiveSum(cubSpace, cubBytes, in, out, static_cast<int>(n))); });
  // shown]

  auto* rows = lab.device<unsigned>((kNaiveRows + kTreeRows) * 32);
  LAUNCH(watchSteps<<<1, 32>>>(rows));
  lab.reportAll("steps", Lab::download(rows, (kNaiveRows + kTreeRows) * 32));
}

}  // namespace wb::scan
