#include "gpu/emulator/device/checks/race_report.h"

#include "gpu/base/text.h"

namespace wb::emulator {
namespace {

std::string fixFor(const RaceSide& one, const RaceSide& other) {
  const bool oneLine = one.site.line == other.site.line;
  const bool bothWrite = one.site.kind != AccessKind::Load && other.site.kind != AccessKind::Load;
  if (oneLine && bothWrite)
    return say("Give each thread an element of its own, or update this one with an atomic such as atomicAdd().");
  if (one.thread.block != other.thread.block) {
    if (oneLine)
      return say("Write the results to a second array, or update a common element with an atomic such as atomicAdd().");
    return say(
        "__syncthreads() does not order blocks. Move the second access into a later kernel, or use __threadfence() and "
        "an atomic flag.");
  }
  if (oneLine) {
    return say(
        "Update a common element with an atomic such as atomicAdd(). Otherwise read into a variable, call "
        "__syncthreads() in every thread, then write and call it again.");
  }
  return say("Put __syncthreads() between the two accesses, where every thread of the block reaches it.");
}

}  // namespace

void reportRace(FaultLog& faults, const Region& region, std::uint64_t offset, const RaceSide& earlier,
                const RaceSide& later) {
  // A library answers for its own scratch space, but not for the barrier that its caller owes between two calls.
  if (earlier.site.library && later.site.library && earlier.site.line == later.site.line) return;
  if (!faults.isNew(FindingKind::Race, earlier.site.line, later.site.line, region.base)) return;
  // The error is reported where a wrong value is read.
  const RaceSide& main = earlier.site.kind == AccessKind::Load ? earlier : later;
  const RaceSide& other = earlier.site.kind == AccessKind::Load ? later : earlier;

  const auto placeOf = [&](const RaceSide& side) {
    const std::string element = FaultLog::element(region, static_cast<std::int64_t>(offset), side.site);
    return FindingPlace{faults.source(side.site.line), faults.action(side.thread, side.site, element)};
  };
  Finding finding{FindingKind::Race, {placeOf(main), placeOf(other)}, {}, fixFor(main, other)};
  finding.message =
      say("In {}, {} on line {} and {} on line {}, and nothing orders the two", faults.program().info.name,
          finding.places[0].note, finding.places[0].source.line, finding.places[1].note, finding.places[1].source.line);
  faults.add({std::move(finding), later.thread.block, FaultLog::array(region), region.space});
}

}  // namespace wb::emulator
