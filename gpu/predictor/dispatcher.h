#pragma once

#include "gpu/predictor/engines.h"
#include "gpu/predictor/queues.h"

namespace wb {

/// The hardware queues of a process, by Route.
using QueuePools = std::vector<QueuePool>;

/// Takes issued steps to the engines. A step is ready when two kinds of obstacle are gone: the steps that CUDA orders
/// before it have finished, and the work ahead of it in its hardware queue has become ready. A ready step with GPU
/// work goes to its engine; any other finishes at once.
class Dispatcher {
 public:
  Dispatcher(SimulatedRun& run, QueuePools& pools, StepListener finished);

  /// Steps are issued in order.
  void issue(std::uint32_t step);
  [[nodiscard]] bool hasFinished(std::uint32_t step) const { return states_[step].finished; }
  [[nodiscard]] const CopyEngines& copyEngines() const { return copyEngines_; }

 private:
  struct State {
    std::uint32_t queue = kNone;
    std::uint32_t nextInQueue = kNone;  ///< The work that it holds up there.
    int obstacles = 0;
    bool ready = false;
    bool finished = false;
  };

  QueuePool& poolOf(std::uint32_t work) { return pools_[static_cast<size_t>(run_.plan[work].route)]; }
  void joinQueue(std::uint32_t work);
  void leaveQueue(std::uint32_t work);
  void removeObstacle(std::uint32_t step);
  void startReadySteps();
  void sendToEngine(std::uint32_t work);
  void workEnded(std::uint32_t work);
  void finish(std::uint32_t step);
  [[nodiscard]] bool waitsToBePolled(std::uint32_t step) const;
  Nanoseconds pollingDelay(std::uint32_t work);

  SimulatedRun& run_;
  QueuePools& pools_;
  StepListener finished_;
  BlockScheduler blockScheduler_;
  CopyEngines copyEngines_;
  std::vector<State> states_;
  /// Steps with no obstacle left that have not been started, the earliest first.
  std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, std::greater<>> unblocked_;
  std::uint32_t lastIssued_ = 0;
  Nanoseconds lastIssuedAt_ = 0;
  std::uint32_t lastEndedWork_ = kNone;
};

}  // namespace wb
