#include "gpu/emulator/device/execution/results.h"

#include <algorithm>
#include <map>

#include "gpu/analysis/warp_access.h"

namespace wb::emulator {
namespace {

using LineTable = std::map<SourceLine, LineCounts>;

struct Span {
  std::uint64_t begin = ~std::uint64_t{0}, end = 0;

  void add(const AccessTally& tally) {
    begin = std::min(begin, tally.begin);
    end = std::max(end, tally.end);
  }
};

/// Calls `visit(site, tally, faults)` for each site, array and worker.
template <typename Visit>
void forEachTally(const std::deque<Worker>& workers, Visit visit) {
  for (const Worker& worker : workers) {
    for (const auto& [key, tally] : worker.interpreter().memory().tallies()) {
      visit(worker.faults().program().sites[key.first], tally, worker.faults());
    }
  }
}

void addInstructions(const Program& program, const std::deque<Worker>& workers, LineTable& lines,
                     KernelTotals& totals) {
  const FaultLog& names = workers.front().faults();
  for (size_t index = 0; index < program.blocks.size(); ++index) {
    BlockTally sum;
    for (const Worker& worker : workers) {
      const BlockTally& tally = worker.interpreter().tallies()[index];
      sum = {sum.executions + tally.executions, sum.lanes + tally.lanes, sum.splits + tally.splits};
    }
    const BasicBlock& block = program.blocks[index];
    if (sum.executions == 0 || block.instructions == 0) continue;
    const BlockCharges& charges = program.charges[index];
    for (const auto& [id, instructions] : charges.instructionsOfLines) {
      LineCounts& line = lines[names.source(id)];
      line.executions = std::max(line.executions, sum.executions);
      line.instructions += instructions * sum.executions;
      line.activeLanes += instructions * sum.lanes;
    }
    if (block.last.guard != Guard::None || block.exit == Exit::Table || sum.splits != 0) {
      LineCounts& line = lines[names.source(block.line)];
      line.branches += sum.executions;
      line.splitBranches += sum.splits;
    }
    totals.instructions += block.instructions * sum.executions;
    totals.activeLanes += block.instructions * sum.lanes;
    totals.freeInstructions += charges.free * sum.executions;
    totals.doubleInstructions += charges.doubles * sum.executions;
    totals.specialInstructions += charges.special * sum.executions;
    totals.barriers += block.exit == Exit::Barrier ? sum.executions : 0;
    totals.warpPrimitives += block.exit == Exit::Collective ? sum.executions : 0;
  }
}

/// Of two equally bad requests the earlier in memory is shown, whichever thread met it.
bool isWorse(const WarpSample& one, const WarpSample& other) {
  const int difference = (one.cost - one.ideal) - (other.cost - other.ideal);
  if (difference != 0) return difference > 0;
  return one.addresses[firstLane(one.activeLanes)] < other.addresses[firstLane(other.activeLanes)];
}

void addAccess(LineCounts& line, AccessCounts more) {
  const auto keyOf = [](const AccessCounts& counts) { return std::tie(counts.space, counts.kind, counts.array); };
  const auto place = std::ranges::lower_bound(line.accesses, keyOf(more), {}, keyOf);
  if (place == line.accesses.end() || keyOf(*place) != keyOf(more)) {
    line.accesses.insert(place, std::move(more));
    return;
  }
  place->requests += more.requests;
  place->lanes += more.lanes;
  place->cost += more.cost;
  place->ideal += more.ideal;
  if (isWorse(more.worst, place->worst)) place->worst = more.worst;
}

void addAccesses(const std::deque<Worker>& workers, LineTable& lines, KernelTotals& totals) {
  std::map<std::pair<const Region*, AccessKind>, std::pair<Span, std::uint64_t>> traffic;
  forEachTally(workers, [&](const Site& site, const AccessTally& tally, const FaultLog& names) {
    if (tally.region != nullptr && tally.region->constant) return;
    if (site.countedBytes == 0) return;
    AccessCounts counts = tally.counts;
    counts.kind = site.kind;
    addAccess(lines[names.source(site.line)], std::move(counts));
    if (tally.region == nullptr) return;
    totals.globalLines += tally.lines;
    auto& [span, sectors] = traffic[{tally.region, site.kind}];
    span.add(tally);
    sectors += tally.counts.cost;
  });
  for (const auto& [key, use] : traffic) {
    const std::uint64_t spanned = (use.first.end + kSectorBytes - 1) / kSectorBytes - use.first.begin / kSectorBytes;
    const std::uint64_t bytes = std::min(spanned, use.second) * kSectorBytes;
    if (key.second != AccessKind::Store) totals.bytesRead += bytes;
    if (key.second != AccessKind::Load) totals.bytesWritten += bytes;
    if (key.second == AccessKind::Atomic) totals.atomicBytes += use.first.end - use.first.begin;
  }
}

}  // namespace

KernelCounts countsOf(const Grid& grid, const std::deque<Worker>& workers) {
  KernelCounts counts;
  KernelTotals& totals = counts.totals;
  totals.blocks = grid.blocks;
  totals.warps = grid.blocks * grid.warpsPerBlock;
  totals.threadsPerBlock = static_cast<int>(grid.threadsPerBlock);
  totals.sharedBytesPerBlock = grid.program.info.staticSharedBytes + grid.launch.dynamicSharedBytes;
  for (const Worker& worker : workers) {
    totals.localRequests += worker.interpreter().memory().localRequests();
    totals.longestWarpInstructions = std::max(totals.longestWarpInstructions, worker.longestWarp());
    const auto waited = static_cast<Nanoseconds>(static_cast<double>(worker.waitedCycles()) / grid.options.clockGhz);
    totals.waitedNs = std::max(totals.waitedNs, waited);
  }
  LineTable lines;
  addInstructions(grid.program, workers, lines, totals);
  addAccesses(workers, lines, totals);
  for (auto& [source, line] : lines) {
    line.source = source;
    counts.lines.push_back(std::move(line));
  }
  return counts;
}

std::vector<Footprint> footprintsOf(const std::deque<Worker>& workers) {
  struct Use {
    const Region* region = nullptr;
    Span whole;
    std::map<SourceLine, Span> lines;
  };
  std::map<std::pair<AllocationId, AccessKind>, Use> uses;
  forEachTally(workers, [&](const Site& site, const AccessTally& tally, const FaultLog& names) {
    const Allocation* allocation = tally.region != nullptr ? tally.region->allocation : nullptr;
    if (allocation == nullptr || allocation->info.kind == MemoryKind::Heap) return;
    Use& use = uses[{allocation->info.id, site.strength == Strength::Plain ? site.kind : AccessKind::Atomic}];
    use.region = tally.region;
    use.whole.add(tally);
    use.lines[names.source(site.line)].add(tally);
  });
  std::vector<Footprint> footprints;
  for (const auto& [key, use] : uses) {
    const Span& span = use.whole;
    const ByteMarks& marks = use.region->touched.at(static_cast<size_t>(key.second));
    Footprint& footprint = footprints.emplace_back(Footprint{key.first, use.region->base, key.second, {}, {}});
    footprint.bytes =
        use.region->exact ? marks.toSet(span.begin, span.end) : ByteSet(span.begin, span.end - span.begin);
    for (const auto& [source, lineSpan] : use.lines) footprint.lines.push_back({source, lineSpan.begin, lineSpan.end});
  }
  return footprints;
}

}  // namespace wb::emulator
