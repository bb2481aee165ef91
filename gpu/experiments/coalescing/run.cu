#include <bit>
#include <numeric>

#include "gpu/cuda/lab.cuh"
#include "gpu/cuda/stamp.cuh"
#include "gpu/experiments/shared/pattern.cuh"

namespace wb::coalescing {
namespace {

constexpr int kLoads = 16;

/// Each lane's element, and how the warps' copies of that pattern are laid out.
struct Layout {
  unsigned element[32];
  unsigned span;    ///< Elements from one copy to the next: whole 128-byte lines.
  unsigned tiles;   ///< Copies that fit side by side; a power of two.
  unsigned shift;   ///< Elements by which later rounds of copies move on, to reach lines not yet cached.
  unsigned shifts;  ///< A power of two.

  [[nodiscard]] __host__ __device__ size_t base(unsigned copy) const {
    return size_t{copy & (tiles - 1)} * span + size_t{(copy / tiles) & (shifts - 1)} * shift;
  }
};

__device__ unsigned total(unsigned value) { return value; }
__device__ unsigned total(uint2 value) { return value.x + value.y; }
__device__ unsigned total(uint4 value) { return value.x + value.y + value.z + value.w; }

// [shown
// Every warp reads the same pattern, each time from a fresh stretch of a large array.
template <typename Element>
__global__ void gather(const Element* data, const unsigned* elementOfLane, Layout layout, unsigned* sums) {
  const Stamp stamp;
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned index = elementOfLane[thread % 32];  // your expression
  unsigned sum = 0;
#pragma unroll
  for (int i = 0; i < kLoads; ++i) {
    sum += total(data[layout.base(thread / 32 * kLoads + i) + index]);
  }
  sums[thread] = sum;
}
// shown]

struct ExpectedSum {
  Layout layout;
  unsigned words;

  __device__ unsigned operator()(size_t thread) const {
    unsigned sum = 0;
    for (unsigned i = 0; i < kLoads * words; ++i) {
      sum +=
          Pattern()((layout.base(thread / 32 * kLoads + i / words) + layout.element[thread % 32]) * words + i % words);
    }
    return sum;
  }
};

Layout layoutOf(const std::vector<double>& lanes, unsigned elementBytes, size_t arrayBytes) {
  const unsigned perLine = 128 / elementBytes;
  const auto [lowest, highest] = std::minmax_element(lanes.begin(), lanes.end());
  const size_t first = static_cast<size_t>(*lowest) / perLine * perLine;
  const size_t span = (static_cast<size_t>(*highest) - first) / perLine * perLine + perLine;
  const size_t room = arrayBytes / elementBytes;
  if (4 * span > room)
    throw std::runtime_error("This pattern spreads over too much memory to be measured: the limit is " +
                             std::to_string(arrayBytes >> 22U) + " MiB");
  Layout layout{
      {}, static_cast<unsigned>(span), static_cast<unsigned>(std::bit_floor(room / span - 1)), 2 * perLine, 0};
  layout.shifts = std::bit_floor(std::max(1U, layout.span / 32 / layout.shift));
  for (int lane = 0; lane < 32; ++lane)
    layout.element[lane] = static_cast<unsigned>(static_cast<size_t>(lanes[lane]) - first);
  return layout;
}

}  // namespace

void run(Lab& lab) {
  const auto elementBytes = static_cast<unsigned>(lab.number("bytes"));
  const size_t arrayBytes = lab.fitted(size_t{1088} << 20U, 2);
  const unsigned* data = fill(lab.device<unsigned>(arrayBytes / 4), arrayBytes / 4);
  const size_t threads = std::bit_floor(arrayBytes / 2 / elementBytes / kLoads);
  auto* sums = lab.device<unsigned>(threads);
  lab.report("warpLoads", static_cast<double>(threads) / 32 * kLoads);
  std::vector<double> consecutive(32);
  std::iota(consecutive.begin(), consecutive.end(), 0);

  for (const std::string variant : {"consecutive", "pattern"}) {
    const Layout layout = layoutOf(variant == "pattern" ? lab.input("lanes") : consecutive, elementBytes, arrayBytes);
    const unsigned* lanes = lab.upload(std::vector<unsigned>(layout.element, layout.element + 32));
    const unsigned blocks = blocksFor(threads, 256);
    poison(sums, threads);
    lab.measure(variant, [&] {
      // [shown
      if (elementBytes == 4) LAUNCH(gather<<<blocks, 256>>>(data, lanes, layout, sums));
      if (elementBytes == 8) LAUNCH(gather<<<blocks, 256>>>(reinterpret_cast<const uint2*>(data), lanes, layout, sums));
      if (elementBytes == 16)
        LAUNCH(gather<<<blocks, 256>>>(reinterpret_cast<const uint4*>(data), lanes, layout, sums));
      // shown]
    });
    lab.verify("every thread summed the right elements",
               [&] { return matches(lab, sums, threads, ExpectedSum{layout, elementBytes / 4}); });
  }
}

}  // namespace wb::coalescing
