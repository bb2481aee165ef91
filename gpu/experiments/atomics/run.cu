#include <numeric>

#include "gpu/cuda/lab.cuh"
#include "gpu/cuda/stamp.cuh"
#include "gpu/experiments/atomics/records.h"
#include "gpu/experiments/shared/pattern.cuh"

namespace wb::atomics {
namespace {

constexpr unsigned kUpdates = (1U << 22U) + 5;
constexpr unsigned kBins = 256;

// [shown
// Read, add, write: other threads read the same old value in between.
__global__ void plainAdd(unsigned* counters, unsigned count, unsigned* seen) {
  const Stamp stamp;
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= kUpdates) return;
  const unsigned old = counters[i % count];
  counters[i % count] = old + 1;
  if (i < 32) seen[i] = old;
}

__global__ void atomicallyAdd(unsigned* counters, unsigned count, unsigned* seen) {
  const Stamp stamp;
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= kUpdates) return;
  const unsigned old = atomicAdd(&counters[i % count], 1);
  if (i < 32) seen[i] = old;
}

__global__ void subMinMax(OtherAtomics* results) {
  const auto value = static_cast<int>(Pattern{1023}(threadIdx.x));
  atomicSub(&results->remainder, value);
  atomicMin(&results->least, value);
  atomicMax(&results->greatest, value);
}

// Each block counts in its own shared memory first, then adds its totals once.
template <bool Private>
__global__ void histogram(const unsigned char* values, unsigned* bins) {
  const Stamp stamp;
  __shared__ unsigned own[kBins];
  own[threadIdx.x] = 0;
  __syncthreads();
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < kUpdates; i += gridDim.x * blockDim.x) {
    atomicAdd(Private ? &own[values[i]] : &bins[values[i]], 1);
  }
  __syncthreads();
  if (Private) atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}
// shown]

void compareHistograms(Lab& lab) {
  const unsigned char* values = fill(lab.device<unsigned char>(kUpdates), kUpdates, Pattern{kBins - 1});
  auto* bins = lab.device<unsigned>(kBins);
  const int blocks = 4 * Lab::sms();
  for (const bool privatised : {false, true}) {
    const auto kernel = privatised ? histogram<true> : histogram<false>;
    lab.measure(privatised ? "private" : "global", [&] { LAUNCH(kernel<<<blocks, kBins>>>(values, bins)); },
                {.before = [&] { CHECK(cudaMemset(bins, 0, kBins * sizeof(unsigned))); }});
    lab.verify("the histograms equal the host's", [&] {
      std::vector<unsigned> expected(kBins);
      for (unsigned i = 0; i < kUpdates; ++i) ++expected[Pattern{kBins - 1}(i)];
      return Lab::download(bins, kBins) == expected;
    });
  }
}

void tryOtherAtomics(Lab& lab) {
  OtherAtomics expected{.remainder = 100'000, .least = 100'000, .greatest = 0};
  OtherAtomics* results = lab.upload(std::vector{expected});
  LAUNCH(subMinMax<<<1, 100>>>(results));
  for (int i = 0; i < 100; ++i) {
    const auto value = static_cast<int>(Pattern{1023}(i));
    expected = {expected.remainder - value, std::min(expected.least, value), std::max(expected.greatest, value)};
  }
  const OtherAtomics found = Lab::download(results, 1)[0];
  reportRecord(lab, "subMinMax", found);
  lab.verify("atomicSub, atomicMin and atomicMax equal the host's", [&] { return found == expected; });
}

}  // namespace

void run(Lab& lab) {
  constexpr unsigned mostCounters = 1U << 20U;
  const auto count = static_cast<unsigned>(lab.number("counters"));
  auto* counters = lab.device<unsigned>(mostCounters);
  auto* seen = lab.device<unsigned>(32);
  const Work reset = [&] { CHECK(cudaMemset(counters, 0, mostCounters * sizeof(unsigned))); };
  const unsigned blocks = blocksFor(kUpdates, 256);
  lab.report("updates", kUpdates);

  for (const std::string variant : {"plain", "atomic"}) {
    const auto kernel = variant == "plain" ? plainAdd : atomicallyAdd;
    lab.measure(variant,
                [&] {
                  // [shown
                  LAUNCH(kernel<<<blocks, 256>>>(counters, count, seen));
                  // shown]
                },
                {.before = reset});
    const std::vector<unsigned> totals = Lab::download(counters, count);
    const unsigned total = std::accumulate(totals.begin(), totals.end(), 0U);
    lab.report(variant + ".total", total);
    if (variant == "atomic") lab.verify("atomicAdd loses no update", [&] { return total == kUpdates; });
    reset();
    LAUNCH(kernel<<<1, 32>>>(counters, count, seen));
    lab.reportAll(variant + ".seen", Lab::download(seen, 32));
  }
  for (unsigned swept = 1; swept <= mostCounters; swept *= 4) {
    const Work launch = [&] { LAUNCH(atomicallyAdd<<<blocks, 256>>>(counters, swept, seen)); };
    reportRecord(lab, "sweep", Contention{swept, lab.gpuTime(launch)});
  }
  compareHistograms(lab);
  tryOtherAtomics(lab);
}

}  // namespace wb::atomics
