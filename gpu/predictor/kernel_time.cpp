#include "gpu/predictor/kernel_time.h"

#include <algorithm>
#include <cmath>

#include "gpu/analysis/warp_access.h"
#include "gpu/predictor/profile.h"

namespace wb {
namespace {

// In cycles of the SM's clock. These are the architecture's: what one SM needs for one warp's instruction.
constexpr double kIssueCycles = 0.25;
constexpr double kSpecialCycles = 2;
constexpr double kDependentIssueCycles = 4;
// These were measured on an H200, each with a kernel that does nothing else.
constexpr double kBlockStartCycles = 160;    ///< On one SM.
constexpr double kCacheLineCycles = 0.5;     ///< For L1 to look up one more line of a request.
constexpr double kSectorReadCycles = 1;      ///< From L2 to one SM.
constexpr double kSectorWriteCycles = 2;     ///< From one SM to L2.
constexpr double kAtomicCycles = 1.45;       ///< Between two integer atomics on one place. Floats take 3.5.
constexpr double kBytesPerAtomicUnit = 512;  ///< Atomics closer together than this wait for each other.
constexpr double kL2LatencyCycles = 300;
constexpr double kMemoryLatencyCycles = 680;
// These are round assumptions.
constexpr double kEmptyKernelCycles = 2000;
constexpr double kLoadsInFlight = 4;  ///< nvcc unrolls loops four times, and starts their loads together.

struct Traffic {
  double globalRequests = 0;
  double loadRequests = 0;
  double writtenSectors = 0;
  double atomicSectors = 0;
  double atomicLanes = 0;
  double sharedPasses = 0;
};

Traffic trafficOf(const KernelCounts& counts) {
  Traffic traffic;
  for (const LineCounts& line : counts.lines) {
    for (const AccessCounts& access : line.accesses) {
      if (access.space == AccessSpace::Shared) {
        traffic.sharedPasses += access.cost;
        continue;
      }
      traffic.globalRequests += access.requests;
      if (access.kind == AccessKind::Load) traffic.loadRequests += access.requests;
      if (access.kind != AccessKind::Load) traffic.writtenSectors += access.cost;
      if (access.kind == AccessKind::Atomic) traffic.atomicSectors += access.cost;
      if (access.kind == AccessKind::Atomic) traffic.atomicLanes += access.lanes;
    }
  }
  return traffic;
}

/// Data-centre GPUs have 32 or 64 double-precision units on each SM, and the others two.
double doubleCycles(int architecture) {
  if (architecture == 90 || architecture == 100) return 0.5;
  return architecture == 60 || architecture == 70 || architecture == 80 ? 1 : 16;
}

}  // namespace

KernelTime predictKernel(const KernelCounts& counts, int registers, const GpuProfile& gpu) {
  const KernelTotals& totals = counts.totals;
  const Traffic traffic = trafficOf(counts);
  const double cyclesPerNs = gpu.clockMhz / 1000;
  const double blocks = std::max<double>(totals.blocks, 1);
  const double blocksOnSm = std::ceil(blocks / gpu.multiprocessors);
  const double share = blocksOnSm / blocks;  // Of all the work, on the busiest SM.
  const double waves = std::ceil(
      blocksOnSm / std::max(1, gpu.residentBlocks(totals.threadsPerBlock, registers, totals.sharedBytesPerBlock)));

  // Data that fits in L2 is taken to be there from earlier work. Each half of the SMs keeps a copy of its own.
  const double bytes = totals.bytesRead + totals.bytesWritten;
  const bool cached = bytes <= gpu.l2Kib * kKiB / 2;
  const double issued = totals.instructions - totals.freeInstructions;
  const double trips = std::ceil(traffic.loadRequests / std::max<double>(totals.warps, 1) / kLoadsInFlight);
  const double warpCycles =
      kDependentIssueCycles * totals.longestWarpInstructions * issued / std::max<double>(totals.instructions, 1) +
      trips * (cached ? kL2LatencyCycles : kMemoryLatencyCycles);
  const double atomicSpan = std::max<double>(totals.atomicBytes, kBankBytes);
  const double atomicTurns = std::max(traffic.atomicLanes * kBankBytes / atomicSpan,
                                      traffic.atomicSectors / std::ceil(atomicSpan / kBytesPerAtomicUnit));
  const double l1Cycles = std::max(traffic.globalRequests, kCacheLineCycles * totals.globalLines) +
                          traffic.sharedPasses + totals.localRequests + totals.warpPrimitives;

  const std::pair<double, Bottleneck> needs[] = {
      {cached ? 0 : bytes / (2 * gpu.deviceCopy) * cyclesPerNs,
       Bottleneck::DeviceMemory},  // A copy moves each byte twice.
      {share * (kSectorReadCycles * totals.bytesRead / kSectorBytes + kSectorWriteCycles * traffic.writtenSectors),
       Bottleneck::L2Cache},
      {share * l1Cycles, Bottleneck::MemoryPasses},
      {share * kIssueCycles * issued, Bottleneck::Instructions},
      {share * doubleCycles(static_cast<int>(gpu.architecture)) * totals.doubleInstructions,
       Bottleneck::DoublePrecision},
      {share * kSpecialCycles * totals.specialInstructions, Bottleneck::SpecialFunctions},
      {kAtomicCycles * atomicTurns, Bottleneck::Atomics},
      {waves * warpCycles, Bottleneck::Latency},
      {kBlockStartCycles * blocksOnSm, Bottleneck::Blocks},
      {waves * totals.waitedNs * cyclesPerNs, Bottleneck::Waiting},
  };
  const auto [cycles, bottleneck] = *std::ranges::max_element(needs);
  return {std::llround((kEmptyKernelCycles + cycles) / cyclesPerNs),
          cycles < kEmptyKernelCycles ? Bottleneck::Launch : bottleneck};
}

}  // namespace wb
