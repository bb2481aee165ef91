#include "gpu/predictor/simulation.h"

#include "gpu/predictor/simulated_host.h"

namespace wb {

SimulatedProcess::SimulatedProcess(const Scenario& scenario, const GpuProfile& profile) : plan_(scenario, profile) {
  restart();
}

void SimulatedProcess::restart() {
  const size_t streams = plan_.scenario.streams.size();
  const auto computeQueues = static_cast<size_t>(plan_.profile.queues);
  const size_t copyQueues = std::max<size_t>(1, computeQueues / 2);  // For each direction.
  pools_ = {{QueuePool::Kind::Compute, computeQueues, streams},
            {QueuePool::Kind::Copy, copyQueues, streams},
            {QueuePool::Kind::Copy, copyQueues, streams}};
}

Schedule SimulatedProcess::run() {
  SimulatedRun run{plan_, chance_};
  SimulatedHost host(run, pools_);
  host.beginCall();
  run.agenda.run();
  for (QueuePool& pool : pools_) pool.drain();
  chance_.start();

  Nanoseconds lastEnd = 0;
  for (const auto& [call, work] : run.times) lastEnd = std::max({lastEnd, call.end, work.end});
  return {std::move(run.times), lastEnd + fromMicroseconds(plan_.profile.syncDelay)};
}

}  // namespace wb
