#include "gpu/cuda/lab.cuh"
#include "gpu/cuda/stamp.cuh"
#include "gpu/experiments/divergence/records.h"
#include "gpu/experiments/shared/pattern.cuh"

namespace wb::divergence {
namespace {

constexpr int kRounds = 1024;

__host__ __device__ constexpr unsigned mix(unsigned x, int path) { return (x * (2 * path + 3) + path) ^ (x >> 7U); }

// [shown
struct Choice {
  unsigned paths = 1;
  unsigned threadsTogether = 1;
  bool othersSkip = false;  // only path 0 has any code

  [[nodiscard]] __device__ int pathOf(unsigned thread) const {
    const auto path = static_cast<int>(thread / threadsTogether % paths);
    return othersSkip && path != 0 ? -1 : path;
  }
};

// Each path is different code, so lanes on different paths cannot share an instruction.
template <int Path>
__device__ __noinline__ unsigned walk(unsigned x, Sighting& seen) {
  seen.mask = __activemask();
  seen.start = clock64();
#pragma unroll 8
  for (int i = 0; i < kRounds; ++i) x = mix(x, Path);
  seen.end = clock64();
  return x;
}

template <int Path = 0>
__device__ unsigned branch(int path, unsigned x, Sighting& seen) {
  if (path == Path) return walk<Path>(x, seen);
  if constexpr (Path < 31) return branch<Path + 1>(path, x, seen);  // else if …
  return x;                                                         // the empty side
}

__global__ void diverge(Choice choice, unsigned count, unsigned* out, Sighting* firstBlock) {
  const Stamp stamp;
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  Sighting seen{.path = choice.pathOf(i), .start = 0, .end = 0, .mask = 0, .maskAfter = 0};
  const unsigned x = branch(seen.path, i, seen);
  __syncwarp();  // every lane waits here for the others
  seen.maskAfter = __activemask();
  if (i < count) out[i] = x;
  if (blockIdx.x == 0) firstBlock[threadIdx.x] = seen;
}
// shown]

struct Walked {
  Choice choice;
  __device__ unsigned operator()(size_t index) const {
    auto x = static_cast<unsigned>(index);
    const int path = choice.pathOf(x);
    for (int i = 0; i < kRounds && path >= 0; ++i) x = mix(x, path);
    return x;
  }
};

}  // namespace

void run(Lab& lab) {
  const auto paths = static_cast<unsigned>(lab.number("paths"));
  const unsigned count = Lab::sms() * 8192 - 7;
  const unsigned blocks = blocksFor(count, 256);
  auto* out = lab.device<unsigned>(count);
  auto* sightings = lab.device<Sighting>(256);

  const auto study = [&](const std::string& variant, Choice choice) {
    poison(out, count);
    lab.measure(variant, [&] { LAUNCH(diverge<<<blocks, 256>>>(choice, count, out, sightings)); });
    lab.verify("every thread took its own path", [&] { return matches(lab, out, count, Walked{choice}); });
    // One warp alone, so that its timeline shows nothing but its own turns.
    for (int warm = 0; warm < 2; ++warm) LAUNCH(diverge<<<1, 32>>>(choice, count, out, sightings));
    const std::vector<Sighting> lanes = Lab::download(sightings, 32);
    long long first = lanes[0].start;
    for (const Sighting& lane : lanes) first = lane.path < 0 ? first : std::min(first, lane.start);
    for (Sighting lane : lanes) {
      const long long origin = lane.path < 0 ? 0 : first;
      lane.start -= origin;
      lane.end -= origin;
      reportRecord(lab, variant + ".lanes", lane);
    }
  };
  // [shown
  study("uniform", {.paths = 1});
  study("divergent", {.paths = paths});
  study("one-sided", {.paths = paths, .othersSkip = true});
  study("by-warp", {.paths = paths, .threadsTogether = 32});
  // shown]
  for (unsigned swept = 1; swept <= 32; swept *= 2) {
    const Work launch = [&] { LAUNCH(diverge<<<blocks, 256>>>({.paths = swept}, count, out, sightings)); };
    reportRecord(lab, "sweep", Cost{swept, lab.gpuTime(launch, 1)});
  }
}

}  // namespace wb::divergence
