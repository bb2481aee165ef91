#include "gpu/predictor/dispatcher.h"

namespace wb {

Dispatcher::Dispatcher(SimulatedRun& run, QueuePools& pools, StepListener finished)
    : run_(run),
      pools_(pools),
      finished_(std::move(finished)),
      blockScheduler_(run, [this](std::uint32_t work) { workEnded(work); }),
      copyEngines_(run, [this](std::uint32_t work) { workEnded(work); }),
      states_(run.plan.size()) {}

void Dispatcher::issue(std::uint32_t step) {
  lastIssued_ = step;
  lastIssuedAt_ = run_.now();
  for (const Dependency& dependency : run_.plan.ordering.of(step)) {
    if (!hasFinished(dependency.step)) ++states_[step].obstacles;
  }
  if (run_.plan[step].givesWork()) joinQueue(step);
  if (states_[step].obstacles == 0) unblocked_.push(step);
  startReadySteps();
}

void Dispatcher::joinQueue(std::uint32_t work) {
  State& state = states_[work];
  state.queue = poolOf(work).assign(run_.call(work).stream, run_.times[work].call.start);
  QueuePool::Queue& queue = poolOf(work)[state.queue];
  if (queue.lastWork != kNone && !states_[queue.lastWork].ready) {
    states_[queue.lastWork].nextInQueue = work;
    ++state.obstacles;
  }
  queue.lastWork = work;
  queue.emptyFrom = kMaxTime;
}

void Dispatcher::leaveQueue(std::uint32_t work) {
  State& state = states_[work];
  state.ready = true;
  if (state.nextInQueue != kNone) removeObstacle(state.nextInQueue);
  QueuePool::Queue& queue = poolOf(work)[state.queue];
  if (queue.lastWork == work) queue.emptyFrom = run_.now() + run_.plan.startDelay;
}

void Dispatcher::removeObstacle(std::uint32_t step) {
  if (--states_[step].obstacles == 0) unblocked_.push(step);
}

/// A loop rather than recursion: a hundred thousand event records can become ready in one chain.
void Dispatcher::startReadySteps() {
  while (!unblocked_.empty()) {
    const std::uint32_t step = unblocked_.top();
    unblocked_.pop();
    if (run_.plan[step].givesWork()) {
      leaveQueue(step);
      sendToEngine(step);
    } else {
      finish(step);
    }
  }
}

void Dispatcher::sendToEngine(std::uint32_t work) {
  const PlannedCall& planned = run_.plan[work];
  if (!planned.usesCopyEngine()) return blockScheduler_.add(work);
  // A paced copy holds the host, so nothing has been issued after it.
  copyEngines_.add(work, states_[work].queue, planned.paced ? std::optional(lastIssuedAt_) : std::nullopt);
}

void Dispatcher::workEnded(std::uint32_t work) {
  lastEndedWork_ = work;
  finish(work);
  startReadySteps();
}

void Dispatcher::finish(std::uint32_t step) {
  states_[step].finished = true;
  run_.times[step].work.end = run_.now();
  for (const std::uint32_t dependant : run_.plan.dependantsOf(step)) {
    if (dependant > lastIssued_) break;
    if (!waitsToBePolled(dependant)) {
      removeObstacle(dependant);
      continue;
    }
    run_.agenda.after(pollingDelay(dependant), [this, dependant] {
      removeObstacle(dependant);
      startReadySteps();
    });
  }
  finished_(step);
}

/// The GPU polls its blocked queues in turn, so work that one event releases in several starts in any order. What
/// follows in the same queue needs no polling, nor does work that something else still holds up.
bool Dispatcher::waitsToBePolled(std::uint32_t step) const {
  if (!run_.plan[step].givesWork() || lastEndedWork_ == kNone || states_[step].obstacles > 1) return false;
  return run_.plan[step].route != run_.plan[lastEndedWork_].route ||
         states_[step].queue != states_[lastEndedWork_].queue;
}

/// A queue with fewer others to take turns with usually wins. Kernels that wait for a copy mostly keep their order.
Nanoseconds Dispatcher::pollingDelay(std::uint32_t work) {
  if (!run_.chance.started()) return 0;
  const Nanoseconds turn = run_.plan.startDelay / 2;
  const bool kernelAfterCopy = run_.plan[lastEndedWork_].usesCopyEngine() && !run_.plan[work].usesCopyEngine();
  if (kernelAfterCopy) return run_.chance.oneIn(8) ? turn : 0;
  const int others = poolOf(work).blockedBeside(states_[work].queue) - 1;
  return turn * others / 2 + run_.chance.upTo(turn * (others + 1));
}

}  // namespace wb
