#include "gpu/cuda/lab.cuh"
#include "gpu/cuda/stamp.cuh"
#include "gpu/experiments/shared/wait.cuh"

namespace wb::concurrent_kernels {
namespace {

// [shown
__global__ void work(long long nanoseconds, unsigned* blocksDone) {
  const Stamp stamp;
  holdBlockSince(blockStart(), nanoseconds);
  if (threadIdx.x == 0) atomicAdd(blocksDone, 1);
}
// shown]

}  // namespace

void run(Lab& lab) {
  const bool full = lab.setting("kernel") == "full";
  const auto perStream = static_cast<unsigned>(lab.number("per_stream"));
  const std::vector<cudaStream_t> streams = lab.streams(lab.number("streams"));
  int blocksPerSm = 0;
  CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocksPerSm, work, 1024, 0));
  // [shown
  // One warp, or as many threads as the GPU can hold.
  const int blocks = full ? Lab::sms() * blocksPerSm : 1;
  const int threads = full ? 1024 : 32;
  const long long duration = full ? 100 * kUs : 2 * kMs;
  // shown]
  auto* done = lab.device<unsigned>(1);
  lab.report("duration", static_cast<double>(duration));

  lab.measure("streams",
              [&] {
                // [shown
                for (cudaStream_t stream : streams) {
                  for (unsigned i = 0; i < perStream; ++i) {
                    LAUNCH(work<<<blocks, threads, 0, stream>>>(duration, done));
                  }
                }
                CHECK(cudaDeviceSynchronize());
                // shown]
              },
              {.before = [&] { CHECK(cudaMemset(done, 0, sizeof *done)); }});
  lab.verify("every block ran once", [&] { return Lab::download(done, 1)[0] == streams.size() * perStream * blocks; });
}

}  // namespace wb::concurrent_kernels
