#include "gpu/cuda/lab.cuh"
#include "gpu/cuda/stamp.cuh"
#include "gpu/experiments/shared/pattern.cuh"

namespace wb::bank_conflicts {
namespace {

constexpr int kThreads = 1024;
constexpr int kLoads = 2048;

/// One load instruction of the element's full width, which the compiler may neither drop nor split.
template <int Bytes>
__device__ unsigned loadShared(const unsigned* element) {
  const auto address = static_cast<unsigned>(__cvta_generic_to_shared(element));
  unsigned w[4] = {};
  if constexpr (Bytes == 4) {
    asm volatile("ld.volatile.shared.u32 %0, [%1];" : "=r"(w[0]) : "r"(address));
  } else if constexpr (Bytes == 8) {
    asm volatile("ld.volatile.shared.v2.u32 {%0, %1}, [%2];" : "=r"(w[0]), "=r"(w[1]) : "r"(address));
  } else {
    asm volatile("ld.volatile.shared.v4.u32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(w[0]), "=r"(w[1]), "=r"(w[2]), "=r"(w[3])
                 : "r"(address));
  }
  return w[0] + w[1] + w[2] + w[3];
}

// [shown
// 32 warps repeat one load, so the banks are never idle and cycles per load equal passes.
template <int Bytes>
__global__ void load(const unsigned* elementOfLane, unsigned words, unsigned* sums, long long* cycles) {
  const Stamp stamp;
  extern __shared__ __align__(16) unsigned tile[];
  for (unsigned i = threadIdx.x; i < words; i += blockDim.x) tile[i] = Pattern()(i);
  const unsigned index = elementOfLane[threadIdx.x % 32];  // your expression
  unsigned sum = 0;
  __syncthreads();
  const long long start = clock64();
#pragma unroll 16
  for (int i = 0; i < kLoads; ++i) sum += loadShared<Bytes>(tile + size_t{index} * (Bytes / 4));
  sums[threadIdx.x] = sum;
  __syncthreads();
  if (threadIdx.x == 0) *cycles = clock64() - start;
}
// shown]

void measurePattern(Lab& lab, const std::string& variant, unsigned bytes, const std::vector<unsigned>& elements) {
  const unsigned words = (*std::max_element(elements.begin(), elements.end()) + 1) * (bytes / 4);
  const int limit = Lab::attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  const auto shared = static_cast<int>(4 * words);
  if (shared > limit)
    throw std::runtime_error("This pattern reaches past the " + std::to_string(limit / 1024) +
                             " KiB of shared memory that this GPU gives a block");
  const auto kernel = bytes == 4 ? load<4> : bytes == 8 ? load<8> : load<16>;
  CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared));
  const unsigned* lanes = lab.upload(elements);
  auto* sums = lab.device<unsigned>(kThreads);
  auto* cycles = lab.device<long long>(1);
  lab.measure(variant,
              [&] {
                // [shown
                LAUNCH(kernel<<<1, kThreads, shared>>>(lanes, words, sums, cycles));
                // shown]
              },
              {.after = [&] {
                lab.report(variant + ".cycles",
                           static_cast<double>(Lab::download(cycles, 1)[0]) / (kThreads / 32.0 * kLoads));
              }});
  lab.verify("every thread loaded the right element", [&] {
    std::vector<unsigned> expected(kThreads);
    for (unsigned i = 0; i < kThreads * bytes / 4; ++i) {
      expected[i % kThreads] += kLoads * Pattern()(elements[i % 32] * (bytes / 4) + i / kThreads);
    }
    return Lab::download(sums, kThreads) == expected;
  });
}

std::vector<unsigned> strided(unsigned stride) {
  std::vector<unsigned> elements(32);
  for (unsigned lane = 0; lane < 32; ++lane) elements[lane] = lane * stride;
  return elements;
}

}  // namespace

void run(Lab& lab) {
  const auto bytes = static_cast<unsigned>(lab.number("bytes"));
  const std::vector<double>& lanes = lab.input("lanes");
  measurePattern(lab, "consecutive", bytes, strided(1));
  measurePattern(lab, "pattern", bytes, {lanes.begin(), lanes.end()});
  measurePattern(lab, "column32", 4, strided(32));
  measurePattern(lab, "column33", 4, strided(33));
}

}  // namespace wb::bank_conflicts
