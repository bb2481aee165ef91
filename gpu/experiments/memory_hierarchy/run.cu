#include <bit>
#include <map>

#include "gpu/cuda/lab.cuh"
#include "gpu/experiments/memory_hierarchy/records.h"
#include "gpu/experiments/shared/pattern.cuh"

namespace wb::memory_hierarchy {
namespace {

constexpr int kSteps = 2048;
constexpr int kSmall = 256;

struct Chase {
  long long cycles;
  unsigned last;
};

// [shown
// One thread follows a chain. Each step needs the one before, so nothing hides its latency.
template <typename Next>
__device__ void chase(Next next, size_t warmUpSteps, Chase* out) {
  const Stamp stamp;
  unsigned at = 0;
  for (size_t i = 0; i < warmUpSteps; ++i) at = next(at);
  out->last = at;
  const long long start = clock64();
#pragma unroll 32
  for (int i = 0; i < kSteps; ++i) at = next(at);
  out->last = at;
  out->cycles = clock64() - start;
}

__global__ void inRegisters(unsigned step, Chase* out) {
  chase([&](unsigned at) { return at * at + step; }, 0, out);
}

__global__ void inShared(Chase* out) {
  __shared__ unsigned chain[kSmall];
  for (int i = 0; i < kSmall; ++i) chain[i] = (i + 1) % kSmall;
  chase([&](unsigned at) { return chain[at]; }, 1, out);
}

__constant__ unsigned constantChain[kSmall];
__global__ void inConstant(Chase* out) {
  chase([](unsigned at) { return constantChain[at]; }, kSmall + 1, out);
}

// Whether L1, L2 or DRAM answers depends only on how much memory the chain covers.
__global__ void inGlobal(const unsigned* chain, size_t warmUpSteps, Chase* out) {
  chase([&](unsigned at) { return chain[at]; }, warmUpSteps, out);
}
// shown]

/// Links `nodes` nodes, `stride` words apart, into one cycle that jumps about. `nodes` is a power of two.
struct Links {
  size_t nodes;
  size_t stride;
  __host__ __device__ unsigned operator()(size_t word) const {
    return static_cast<unsigned>((word / stride * 1664525 + 12345) % nodes * stride);
  }
};

}  // namespace

void run(Lab& lab) {
  const size_t stride = lab.number("stride") / sizeof(unsigned);
  const size_t largest = lab.fitted(std::bit_ceil(4 * Lab::l2Bytes()), 1);
  auto* chain = lab.device<unsigned>(largest / sizeof(unsigned));
  auto* out = lab.device<Chase>(1);
  std::vector<unsigned> small(kSmall);
  for (int i = 0; i < kSmall; ++i) small[i] = (i + 1) % kSmall;
  CHECK(cudaMemcpyToSymbol(constantChain, small.data(), sizeof constantChain));
  lab.report("l2Bytes", static_cast<double>(Lab::l2Bytes()));

  const auto cyclesPerStep = [&](size_t warmUpSteps, const std::function<unsigned(unsigned)>& next) {
    const Chase result = Lab::download(out, 1)[0];
    lab.verify("each chain ends where the host's does", [&] {
      unsigned at = 0;
      for (size_t i = 0; i < warmUpSteps + kSteps; ++i) at = next(at);
      return at == result.last;
    });
    return static_cast<double>(result.cycles) / kSteps;
  };
  const auto around = [](unsigned at) { return (at + 1) % kSmall; };
  lab.measure("register", [&] { LAUNCH(inRegisters<<<1, 1>>>(7, out)); });
  lab.report("register", cyclesPerStep(0, [](unsigned at) { return at * at + 7; }));
  lab.measure("shared", [&] { LAUNCH(inShared<<<1, 1>>>(out)); });
  lab.report("shared", cyclesPerStep(1, around));
  lab.measure("constant", [&] { LAUNCH(inConstant<<<1, 1>>>(out)); });
  lab.report("constant", cyclesPerStep(kSmall + 1, around));

  const std::map<size_t, std::string> levels{
      {8192, "l1"}, {std::bit_floor(Lab::l2Bytes() / 8), "l2"}, {largest, "dram"}};
  for (size_t bytes = 4096; bytes <= largest; bytes *= 2) {
    const Links links{bytes / sizeof(unsigned) / stride, stride};
    const Work link = [&] { fill(chain, bytes / sizeof(unsigned), links); };  // leaves in L2 what fits there
    const auto walk = [&](size_t warmUpSteps) { LAUNCH(inGlobal<<<1, 1>>>(chain, warmUpSteps, out)); };
    // One lap loads L1; beyond a megabyte no L1 could hold the chain.
    const size_t lap = bytes <= (1U << 20U) ? links.nodes : 0;
    const auto level = levels.find(bytes);
    lab.checkpoint();
    link();
    walk(lap);
    const Walk walked{static_cast<double>(bytes), cyclesPerStep(lap, links)};
    reportRecord(lab, "", walked);
    if (level == levels.end()) continue;
    lab.report(level->second, walked.latency);
    lab.measure(level->second, [&] { walk(lap); }, {.before = link});
  }
}

}  // namespace wb::memory_hierarchy
