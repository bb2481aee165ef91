#include "gpu/cuda/lab.cuh"
#include "gpu/experiments/shared/pattern.cuh"
#include "gpu/experiments/shared/wait.cuh"

namespace wb::stream_order {
namespace {

constexpr int kSlices = 64;
constexpr int kSliceValues = 1024;
constexpr int kCount = kSlices * kSliceValues;

int countStale(const unsigned* values) {
  int stale = 0;
  for (int i = 0; i < kCount; ++i) stale += values[i] != Pattern()(i) ? 1 : 0;
  return stale;
}

// [shown
// Writes its output a slice at a time, over the whole of its duration.
__global__ void produce(unsigned* out, long long nanoseconds) {
  const unsigned long long start = gpuNow();
  for (int slice = 0; slice < kSlices; ++slice) {
    spinSince(start, nanoseconds * (slice + 1) / kSlices);
    const unsigned i = slice * kSliceValues + threadIdx.x;
    out[i] = Pattern()(i);
  }
}
// shown]

}  // namespace

void run(Lab& lab) {
  const long long duration = 4 * kMs;
  const long long delay = lab.number("delay_ms") * kMs;
  const size_t bytes = kCount * sizeof(unsigned);
  auto* data = lab.device<unsigned>(kCount);
  auto* host = lab.pinned<unsigned>(kCount);
  cudaStream_t other = lab.stream(cudaStreamNonBlocking);
  lab.report("values", kCount);

  for (const std::string variant : {"same-stream", "other-stream", "plain-copy"}) {
    int stale = 0;
    int worst = 0;
    lab.measure(variant,
                [&] {
                  // [shown
                  LAUNCH(produce<<<1, kSliceValues>>>(data, duration));  // stream 0
                  if (delay > 0) ON_HOST(hostWork(delay));
                  if (variant == "same-stream") {
                    CHECK(cudaMemcpyAsync(host, data, bytes, cudaMemcpyDeviceToHost));
                    CHECK(cudaStreamSynchronize(nullptr));
                  } else if (variant == "other-stream") {  // made with cudaStreamNonBlocking
                    CHECK(cudaMemcpyAsync(host, data, bytes, cudaMemcpyDeviceToHost, other));
                    CHECK(cudaStreamSynchronize(other));
                  } else {  // no synchronisation follows
                    CHECK(cudaMemcpy(host, data, bytes, cudaMemcpyDeviceToHost));
                  }
                  ON_HOST(stale = countStale(host));
                  // shown]
                },
                {.before = [&] { poison(data, kCount); },
                 .after =
                     [&] {
                       lab.report(variant + ".stale", stale);
                       worst = std::max(worst, stale);
                     }});
    if (variant != "other-stream") lab.verify("an ordered copy never brings stale values", [&] { return worst == 0; });
  }
}

}  // namespace wb::stream_order
