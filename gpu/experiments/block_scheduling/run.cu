#include "gpu/cuda/lab.cuh"
#include "gpu/cuda/stamp.cuh"
#include "gpu/experiments/shared/block_times.cuh"
#include "gpu/experiments/shared/pattern.cuh"

namespace wb::block_scheduling {
namespace {

// [shown
__global__ void work(long long nanoseconds, bool uneven, BlockTimes* times) {
  const Stamp stamp;
  // Uneven blocks take between half and one and a half times as long.
  if (uneven) nanoseconds = nanoseconds * (128 + Pattern{255}(blockIdx.x)) / 256;
  holdSm(nanoseconds, times);  // notes %globaltimer at its start and end, and %smid
}
// shown]

}  // namespace

void run(Lab& lab) {
  const auto blocks = static_cast<int>(lab.number("blocks"));
  const bool uneven = lab.setting("work") == "uneven";
  int blocksPerSm = 0;
  CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocksPerSm, work, 1024, 0));
  const int wave = Lab::sms() * blocksPerSm;
  const long long blockTime = std::clamp(4 * kMs / blocksFor(blocks, wave), 10 * kUs, 100 * kUs);
  auto* times = lab.device<BlockTimes>(blocks);
  CHECK(cudaMemset(times, 0, blocks * sizeof(BlockTimes)));

  lab.measure("grid", [&] {
    // [shown
    LAUNCH(work<<<blocks, 1024>>>(blockTime, uneven, times));
    // shown]
  });
  lab.report("wave", wave);
  const bool allRan = reportBlockTimes(lab, "blocks", times, blocks);
  lab.verify("every block ran", [&] { return allRan; });
}

}  // namespace wb::block_scheduling
