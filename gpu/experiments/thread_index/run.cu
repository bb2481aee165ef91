#include <cstdio>

#include "gpu/cuda/lab.cuh"
#include "gpu/cuda/stamp.cuh"
#include "gpu/experiments/shared/pattern.cuh"
#include "gpu/experiments/thread_index/records.h"

namespace wb::thread_index {
namespace {

__device__ void testify(Witness* witnesses, int x, int y, bool print) {
  const auto block = static_cast<int>(blockIdx.y * gridDim.x + blockIdx.x);
  const auto thread = static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x);
  witnesses[block * blockDim.x * blockDim.y + thread] = {x, y, block, thread, static_cast<int>(smId())};
  if (print && thread % 32 == 0) printf("%d %d\n", block, thread / 32);
}

// [shown
// A 2D grid, of 2D blocks (16 × 4) or of 1D blocks (64 × 1).
__global__ void add2d(const float* a, const float* b, float* c, int width, int height, Witness* log, bool print) {
  const Stamp stamp;
  const auto x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const auto y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (x < width && y < height) c[y * width + x] = a[y * width + x] + b[y * width + x];
  testify(log, x, y, print);
}

// A 1D grid of 1D blocks, over the matrix as one long row.
__global__ void add1d(const float* a, const float* b, float* c, int width, int height, Witness* log, bool print) {
  const Stamp stamp;
  const auto i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < width * height) c[i] = a[i] + b[i];
  testify(log, i % width, i / width, print);
}
// shown]

struct Sum {
  size_t count;
  __device__ unsigned operator()(size_t index) const { return Pattern{0xFFFF}(index) + Pattern{0xFFFF}(count + index); }
};

}  // namespace

void run(Lab& lab) {
  const auto width = static_cast<int>(lab.number("width"));
  const auto height = static_cast<int>(lab.number("height"));
  const size_t count = size_t{1} * width * height;
  const std::string& shape = lab.setting("launch");
  const float* a = fill(lab.device<float>(2 * count), 2 * count, Pattern{0xFFFF});
  const float* b = a + count;
  auto* c = lab.device<float>(count);
  poison(c, count);

  // [shown
  const dim3 block = shape == "2d-2d" ? dim3(16, 4) : dim3(64);
  const dim3 grid =
      shape == "1d-1d" ? dim3(blocksFor(count, 64)) : dim3(blocksFor(width, block.x), blocksFor(height, block.y));
  // shown]
  const size_t threads = size_t{64} * grid.x * grid.y;
  auto* log = lab.device<Witness>(threads);
  const auto add = [&](bool print) {
    // [shown
    if (shape == "1d-1d") {
      LAUNCH(add1d<<<grid, block>>>(a, b, c, width, height, log, print));
    } else {
      LAUNCH(add2d<<<grid, block>>>(a, b, c, width, height, log, print));
    }
    CHECK(cudaDeviceSynchronize());  // device printf appears here
    // shown]
  };
  lab.measure("add", [&] { add(false); });
  lab.note("printed", lab.printedBy([&] { add(true); }));
  lab.verify("c = a + b everywhere", [&] { return matches(lab, c, count, Sum{count}); });
  reportRecord(lab, "shape", Shape{grid.x, grid.y, block.x, block.y});
  for (const Witness& witness : Lab::download(log, threads)) reportRecord(lab, "threads", witness);
}

}  // namespace wb::thread_index
