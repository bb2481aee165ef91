#include "gpu/predictor/kernel_time.h"

#include "gpu/predictor/profile.h"
#include "tests/support/testing.h"

namespace wb::test {
namespace {

/// One full wave of blocks on an H200, each warp running `instructions`.
KernelCounts oneWave(std::uint64_t instructions) {
  KernelCounts counts;
  counts.totals = {.blocks = 132 * 8, .warps = 132 * 64, .threadsPerBlock = 256};
  counts.totals.instructions = instructions * counts.totals.warps;
  counts.totals.longestWarpInstructions = instructions;
  return counts;
}

KernelCounts with(KernelCounts counts, const AccessCounts& access) {
  counts.lines.emplace_back().accesses.push_back(access);
  return counts;
}

KernelTime onH200(const KernelCounts& counts) { return predictKernel(counts, 32, GpuProfile::load("h200")); }

TEST(KernelTime, AnEmptyLaunchTakesAboutAMicrosecond) {
  const KernelTime time = onH200({});
  EXPECT_NEAR(time.ns, 1000, 200);
  EXPECT_EQ(time.bottleneck, Bottleneck::Launch);
}

TEST(KernelTime, StreamingRunsAtTheProfilesCopyRate) {
  KernelCounts counts = oneWave(1000);
  counts.totals.bytesRead = counts.totals.bytesWritten = kGiB;
  const KernelTime time = onH200(counts);
  EXPECT_EQ(time.bottleneck, Bottleneck::DeviceMemory);
  EXPECT_NEAR(time.ns, kGiB / GpuProfile::load("h200").deviceCopy, 2000);
}

TEST(KernelTime, EachResourceCanBeTheLimit) {
  EXPECT_EQ(onH200(oneWave(10'000)).bottleneck, Bottleneck::Instructions);
  EXPECT_EQ(onH200(with(oneWave(100), {.space = AccessSpace::Shared, .array = {}, .cost = 10'000'000, .worst = {}}))
                .bottleneck,
            Bottleneck::MemoryPasses);
  EXPECT_EQ(
      onH200(with(oneWave(100), {.kind = AccessKind::Store, .array = {}, .cost = 10'000'000, .worst = {}})).bottleneck,
      Bottleneck::L2Cache);
  EXPECT_EQ(
      onH200(with(oneWave(100), {.kind = AccessKind::Atomic, .array = {}, .lanes = 100'000, .worst = {}})).bottleneck,
      Bottleneck::Atomics);

  KernelCounts lonely = oneWave(100'000);
  lonely.totals.blocks = lonely.totals.warps = 1;
  lonely.totals.instructions = 100'000;
  EXPECT_EQ(onH200(lonely).bottleneck, Bottleneck::Latency);
}

TEST(KernelTime, WaitingBlocksTakeTheirTimeInEveryWave) {
  KernelCounts counts = oneWave(10);
  counts.totals.waitedNs = 10 * kMillisecond;
  EXPECT_NEAR(onH200(counts).ns, 10e6, 2000);
  ++counts.totals.blocks;
  EXPECT_NEAR(onH200(counts).ns, 20e6, 2000);
}

}  // namespace
}  // namespace wb::test
