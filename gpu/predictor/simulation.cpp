#include "gpu/predictor/simulation.h"

#include <cmath>
#include <ranges>

#include "gpu/predictor/engines.h"

namespace wb {
namespace {

constexpr size_t kStagingBuffers = 2;
constexpr std::uint64_t kPageBytes = 2 * kMiB;
constexpr double kBookkeepingUs = 0.5;
/// By how much of its usual cost a call may be quicker or slower.
constexpr double kCallVariation = 0.2;

Nanoseconds fromUs(double microseconds) { return std::llround(microseconds * 1e3); }

/// A small pageable upload travels inside its command, and needs neither a staging buffer nor a copy engine.
bool isInline(const ScenarioCall& call) {
  return call.pageable && call.work == SpanKind::Upload && call.bytes <= 64 * kKiB;
}

bool usesCopyEngine(const ScenarioCall& call) { return crossesBus(call.work) && !isInline(call); }
/// Each direction has half as many queues as kernels have.
size_t copyQueuesOf(const GpuProfile& profile) { return std::max<size_t>(1, static_cast<size_t>(profile.queues) / 2); }

std::vector<Step> stepsOf(const Scenario& scenario) {
  std::vector<Step> steps;
  std::vector<std::uint32_t> latestRecord(scenario.events.size(), kNone);
  for (const ScenarioCall& call : scenario.calls) {
    const bool awaitsEvent = call.action == Action::Wait || call.action == Action::SyncEvent;
    if (call.action == Action::Record) latestRecord[call.event] = static_cast<std::uint32_t>(steps.size());
    steps.push_back({call.givesWork() ? Step::Role::Work : roleOf(call.action), call.stream,
                     awaitsEvent ? latestRecord[call.event] : kNone});
  }
  return steps;
}

}  // namespace

/// The host, the driver and the hardware queues. A call's step is ready once it is issued, its guaranteed
/// dependencies are finished and it has reached the head of its queue; the engines take it from there.
class SimulatedProcess::Run {
 public:
  explicit Run(SimulatedProcess& process) : process_(process), states_(steps_.size()) { times_.resize(steps_.size()); }

  Schedule perform() && {
    callNext();
    agenda_.run();
    for (QueuePool& pool : process_.pools_) pool.drain();
    return {std::move(times_), lastEnd_ + fromUs(profile_.syncDelay)};
  }

 private:
  struct State {
    std::vector<std::uint32_t> dependants;
    std::uint32_t behindInQueue = kNone;
    std::uint32_t queue = kNone;
    int obstacles = 0;
    bool ready = false;
    bool finished = false;
  };

  /// From 0 to `limit`; `first` in the first run.
  Nanoseconds chance(Nanoseconds limit, Nanoseconds first) {
    return process_.runs_ == 0 ? first : static_cast<Nanoseconds>(process_.random_()) % (limit + 1);
  }
  Nanoseconds about(double microseconds) {
    const Nanoseconds variation = fromUs(microseconds * kCallVariation);
    return fromUs(microseconds) - variation + chance(2 * variation, variation);
  }

  [[nodiscard]] const ScenarioCall& call(std::uint32_t index) const { return scenario_.calls[index]; }
  [[nodiscard]] size_t buffersFor(const ScenarioCall& copy) const {
    if (!copy.pageable || copy.work != SpanKind::Upload || isInline(copy)) return 0;
    return static_cast<size_t>(
        std::ceil(static_cast<double>(copy.bytes) / (profile_.stagingKib * kKiB / kStagingBuffers)));
  }
  [[nodiscard]] bool isPaced(const ScenarioCall& copy) const {
    return copy.pageable && (copy.work == SpanKind::Download || buffersFor(copy) > kStagingBuffers);
  }
  [[nodiscard]] bool holdsHost(std::uint32_t index) const {
    const ScenarioCall& made = call(index);
    return steps_[index].role >= Step::Role::AwaitStream || isPaced(made) ||
           (crossesBus(made.work) && !made.async && !made.pageable);
  }

  /// Small allocations share a page, and only the one that starts a page has to map it.
  [[nodiscard]] bool mapsMemory(const ScenarioCall& allocation) const {
    const auto pagesFor = [](std::uint64_t bytes) { return (bytes + kPageBytes - 1) / kPageBytes; };
    return allocation.bytes >= kMiB || pagesFor(smallBytes_.back() + allocation.bytes) > pagesFor(smallBytes_.back());
  }

  void allocate(const ScenarioCall& allocation) {
    // Mapping needs the engine that downloads.
    agenda_.after(mapsMemory(allocation) ? copyEngines_.untilDownloadsYield() : 0, [this] { returnFromCall(); });
    smallBytes_.push_back(smallBytes_.back() + (allocation.bytes < kMiB ? allocation.bytes : 0));
  }

  Nanoseconds costOf(const ScenarioCall& issued) {
    switch (issued.action) {
      case Action::Other: return issued.duration;
      case Action::Launch:
      case Action::Memset: return about(profile_.launchCall);
      case Action::Malloc: return about(mapsMemory(issued) ? profile_.mallocCall : kBookkeepingUs);
      case Action::Copy: {
        const bool staged = issued.pageable && !isPaced(issued);
        return about(crossesBus(issued.work) ? profile_.copyCall : profile_.launchCall) +
               (staged ? std::llround(static_cast<double>(issued.bytes) / profile_.pageableUpload) : 0);
      }
      default: return fromUs(kBookkeepingUs);
    }
  }

  void callNext() {
    if (next_ == steps_.size()) return;
    times_[next_].call.start = agenda_.now();
    prepareCall();
  }

  /// A pageable upload needs its share of the staging buffers, which earlier uploads hold until they end. With
  /// cudaMemcpy it also waits for its stream before it touches the data. Returns kNone when the call can go ahead.
  [[nodiscard]] std::uint32_t workToAwait() const {
    const ScenarioCall& made = call(next_);
    if (made.pageable && made.work == SpanKind::Upload && !made.async) {
      for (const Dependency& dependency : process_.ordering_.of(next_) | std::views::reverse) {
        if (!states_[dependency.step].finished) return dependency.step;
      }
    }
    return staging_.size() + std::min(kStagingBuffers, buffersFor(made)) > kStagingBuffers ? staging_.front() : kNone;
  }

  void prepareCall() {
    std::erase_if(staging_, [&](std::uint32_t holder) { return states_[holder].finished; });
    awaited_ = workToAwait();
    if (awaited_ != kNone) return;
    const size_t needed = std::min(kStagingBuffers, buffersFor(call(next_)));
    staging_.insert(staging_.end(), needed, next_);
    agenda_.after(costOf(call(next_)), [this] { issue(next_); });
  }

  void issue(std::uint32_t index) {
    issuedAt_ = agenda_.now();
    State& state = states_[index];
    for (const Dependency& dependency : process_.ordering_.of(index)) {
      if (states_[dependency.step].finished) continue;
      states_[dependency.step].dependants.push_back(index);
      ++state.obstacles;
    }
    if (call(index).givesWork()) enqueue(index);
    if (state.obstacles == 0) becameReady_.push(index);
    settle();
    if (call(index).action == Action::Free) smallBytes_.pop_back();
    if (call(index).action == Action::Malloc)
      allocate(call(index));
    else if (!holdsHost(index))
      returnFromCall();
  }

  void returnFromCall() {
    times_[next_++].call.end = lastEnd_ = agenda_.now();
    callNext();
  }

  QueuePool& poolOf(std::uint32_t work) {
    return process_.pools_[!usesCopyEngine(call(work)) ? 0 : call(work).work == SpanKind::Upload ? 1 : 2];
  }

  void enqueue(std::uint32_t index) {
    states_[index].queue = poolOf(index).assign(call(index).stream, times_[index].call.start);
    QueuePool::Queue& queue = poolOf(index)[states_[index].queue];
    if (queue.lastWork != kNone && !states_[queue.lastWork].ready) {
      states_[queue.lastWork].behindInQueue = index;
      ++states_[index].obstacles;
    }
    queue.lastWork = index;
    queue.emptyFrom = kMaxTime;
  }

  /// A queue with fewer others to take turns with usually wins. Kernels that wait for a copy mostly keep their order.
  Nanoseconds pollingDelay(std::uint32_t index) {
    const Nanoseconds turn = fromUs(profile_.startDelay) / 2;
    if (usesCopyEngine(call(lastFinished_)) && !usesCopyEngine(call(index))) return chance(7, 1) == 0 ? turn : 0;
    const int others = poolOf(index).blockedBeside(states_[index].queue) - 1;
    return chance(turn * (others + 1), 0) + (process_.runs_ == 0 ? 0 : turn * others / 2);
  }

  /// The GPU polls its blocked queues in turn, so work that one event releases in several starts in any order.
  /// What follows in the same queue needs no polling.
  void release(std::uint32_t index) {
    const bool polled =
        call(index).givesWork() && lastFinished_ != kNone &&
        (&poolOf(index) != &poolOf(lastFinished_) || states_[index].queue != states_[lastFinished_].queue);
    if (!polled || states_[index].obstacles > 1) return removeObstacle(index);
    agenda_.after(pollingDelay(index), [this, index] {
      removeObstacle(index);
      settle();
    });
  }

  void removeObstacle(std::uint32_t index) {
    if (--states_[index].obstacles == 0) becameReady_.push(index);
  }

  /// A loop rather than recursion: a hundred thousand event records can become ready in one chain.
  void settle() {
    while (!becameReady_.empty()) {
      const std::uint32_t index = becameReady_.top();
      becameReady_.pop();
      states_[index].ready = true;
      if (states_[index].behindInQueue != kNone) removeObstacle(states_[index].behindInQueue);
      if (call(index).givesWork()) {
        QueuePool::Queue& queue = poolOf(index)[states_[index].queue];
        if (queue.lastWork == index) queue.emptyFrom = agenda_.now() + fromUs(profile_.startDelay);
      }
      if (usesCopyEngine(call(index)))
        copyEngines_.add(index, states_[index].queue, isPaced(call(index)) ? std::optional(issuedAt_) : std::nullopt);
      else if (call(index).givesWork())
        blockScheduler_.add(index);
      else
        finish(index);
    }
  }

  void finish(std::uint32_t index) {
    State& state = states_[index];
    state.finished = true;
    times_[index].work.end = lastEnd_ = agenda_.now();
    if (call(index).givesWork()) lastFinished_ = index;
    for (const std::uint32_t dependant : state.dependants) release(dependant);
    if (index == awaited_) prepareCall();
    if (!holdsHost(index)) return;
    const bool waited = agenda_.now() > issuedAt_;
    agenda_.after(
        fromUs((waited ? profile_.syncDelay : 0) + (call(index).action == Action::Free ? profile_.freeCall : 0)),
        [this] { returnFromCall(); });
  }

  SimulatedProcess& process_;
  const Scenario& scenario_ = process_.scenario_;
  const GpuProfile& profile_ = process_.profile_;
  const std::vector<Step>& steps_ = process_.steps_;
  std::vector<State> states_;
  std::vector<Schedule::Times> times_;
  std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, std::greater<>> becameReady_;
  std::vector<std::uint32_t> staging_;        ///< The upload that holds each buffer in use.
  std::uint32_t awaited_ = kNone;             ///< What the host waits for before it can make its call.
  std::uint32_t next_ = 0;                    ///< The call that the host is in.
  Nanoseconds issuedAt_ = 0;                  ///< When that call had done its own part.
  std::vector<std::uint64_t> smallBytes_{0};  ///< In small allocations, after each of those that are not yet freed.
  std::uint32_t lastFinished_ = kNone;
  Nanoseconds lastEnd_ = 0;

  Agenda agenda_;
  Workshop shop_{scenario_.calls, profile_, agenda_,
                 [this](std::uint32_t work) { times_[work].work.start = agenda_.now(); },
                 [this](std::uint32_t work) {
                   finish(work);
                   settle();
                 }};
  BlockScheduler blockScheduler_{shop_};
  CopyEngines copyEngines_{shop_};
};

SimulatedProcess::SimulatedProcess(const Scenario& scenario, const GpuProfile& profile)
    : scenario_(scenario), profile_(profile), steps_(stepsOf(scenario)), ordering_(steps_, scenario.streams) {
  restart();
}

void SimulatedProcess::restart() {
  const size_t streams = scenario_.streams.size();
  pools_ = {{QueuePool::Kind::Compute, static_cast<size_t>(profile_.queues), streams},
            {QueuePool::Kind::Copy, copyQueuesOf(profile_), streams},
            {QueuePool::Kind::Copy, copyQueuesOf(profile_), streams}};
}

Schedule SimulatedProcess::run() {
  Schedule schedule = Run(*this).perform();
  ++runs_;
  return schedule;
}

}  // namespace wb
