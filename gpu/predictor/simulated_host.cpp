#include "gpu/predictor/simulated_host.h"

#include <ranges>

namespace wb {

SimulatedHost::SimulatedHost(SimulatedRun& run, QueuePools& pools)
    : run_(run), dispatcher_(run, pools, [this](std::uint32_t step) { stepFinished(step); }) {}

void SimulatedHost::beginCall() {
  if (current_ == run_.plan.size()) return;
  run_.times[current_].call.start = run_.now();
  goAheadIfFree();
}

void SimulatedHost::goAheadIfFree() {
  std::erase_if(staging_, [&](std::uint32_t holder) { return dispatcher_.hasFinished(holder); });
  awaited_ = stepInTheWay();
  if (awaited_ != kNone) return;
  const PlannedCall& planned = run_.plan[current_];
  staging_.insert(staging_.end(), planned.stagingBuffers, current_);
  const Nanoseconds cost = planned.cost + (planned.variation ? run_.chance.within(*planned.variation) : 0);
  run_.agenda.after(cost, [this] { issue(); });
}

/// A pageable upload needs its share of the staging buffers, which earlier uploads hold until they end. With
/// cudaMemcpy it also waits for its stream before it touches the data. Returns kNone when the call can go ahead.
std::uint32_t SimulatedHost::stepInTheWay() const {
  const ScenarioCall& call = run_.call(current_);
  if (call.pageable && call.work == SpanKind::Upload && !call.async) {
    for (const Dependency& dependency : run_.plan.ordering.of(current_) | std::views::reverse) {
      if (!dispatcher_.hasFinished(dependency.step)) return dependency.step;
    }
  }
  return staging_.size() + run_.plan[current_].stagingBuffers > kStagingBuffers ? staging_.front() : kNone;
}

void SimulatedHost::issue() {
  issuedAt_ = run_.now();
  dispatcher_.issue(current_);
  const PlannedCall& planned = run_.plan[current_];
  if (run_.call(current_).action == Action::Malloc) {
    // Mapping needs the engine that downloads.
    returnAfter(planned.mapsMemory ? dispatcher_.copyEngines().untilDownloadsYield() : 0);
  } else if (!planned.holdsHost) {
    returnFromCall();
  }
}

void SimulatedHost::stepFinished(std::uint32_t step) {
  if (step == awaited_) goAheadIfFree();
  if (!run_.plan[step].holdsHost) return;
  const GpuProfile& profile = run_.plan.profile;
  const double noticing = run_.now() > issuedAt_ ? profile.syncDelay : 0;
  const double freeing = run_.call(step).action == Action::Free ? profile.freeCall : 0;
  returnAfter(fromMicroseconds(noticing + freeing));
}

void SimulatedHost::returnAfter(Nanoseconds delay) {
  run_.agenda.after(delay, [this] { returnFromCall(); });
}

void SimulatedHost::returnFromCall() {
  run_.times[current_++].call.end = run_.now();
  beginCall();
}

}  // namespace wb
