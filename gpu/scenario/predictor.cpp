#include "gpu/scenario/predictor.h"

#include <cmath>

#include "gpu/analysis/ordering.h"
#include "gpu/analysis/overlap.h"
#include "gpu/base/text.h"
#include "gpu/scenario/engines.h"
#include "gpu/trace/trace_builder.h"

namespace wb {
namespace {

constexpr size_t kStagingBuffers = 2;
constexpr double kBookkeepingUs = 0.5;

Nanoseconds fromUs(double microseconds) { return std::llround(microseconds * 1e3); }
bool givesWork(const ScenarioCall& call) { return call.work >= SpanKind::Kernel; }
bool crossesBus(const ScenarioCall& call) { return call.work == SpanKind::Upload || call.work == SpanKind::Download; }

/// A small pageable upload travels inside its command, and needs neither a staging buffer nor a copy engine.
bool isInline(const ScenarioCall& call) {
  return call.pageable && call.work == SpanKind::Upload && call.bytes <= 64 * kKiB;
}

bool usesCopyEngine(const ScenarioCall& call) { return crossesBus(call) && !isInline(call); }
/// Each direction has half as many queues as kernels have.
size_t copyQueuesOf(const GpuProfile& profile) { return std::max<size_t>(1, static_cast<size_t>(profile.queues) / 2); }

std::vector<Step> stepsOf(const Scenario& scenario) {
  std::vector<Step> steps;
  std::vector<std::uint32_t> latestRecord(scenario.events.size(), kNone);
  for (const ScenarioCall& call : scenario.calls) {
    const bool awaitsEvent = call.action == Action::Wait || call.action == Action::SyncEvent;
    if (call.action == Action::Record) latestRecord[call.event] = static_cast<std::uint32_t>(steps.size());
    steps.push_back({givesWork(call) ? Step::Role::Work : roleOf(call.action), call.stream,
                     awaitsEvent ? latestRecord[call.event] : kNone});
  }
  return steps;
}

/// The host, the driver and the hardware queues. A call's step is ready once it is issued, its guaranteed
/// dependencies are finished and it has reached the head of its queue; the engines take it from there.
class Simulation {
 public:
  Simulation(const Scenario& scenario, const GpuProfile& profile)
      : scenario_(scenario),
        profile_(profile),
        steps_(stepsOf(scenario)),
        ordering_(steps_, scenario.streams),
        states_(steps_.size()),
        queueSets_{QueueSet(static_cast<size_t>(profile.queues), scenario.streams.size()),
                   QueueSet(copyQueuesOf(profile), scenario.streams.size()),
                   QueueSet(copyQueuesOf(profile), scenario.streams.size())} {}

  Variant run() {
    callNext();
    agenda_.run();
    Variant variant;
    variant.key = "predicted";
    variant.clock = Clock::Model;
    variant.trace = trace();
    variant.traced = spreadOf({static_cast<double>(variant.trace.end() + fromUs(profile_.syncDelay))});
    return variant;
  }

 private:
  struct State {
    Interval call, work;
    std::vector<std::uint32_t> dependants;
    std::uint32_t behindInQueue = kNone;
    std::uint32_t queue = kNone;
    int obstacles = 0;

    bool ready = false;
    bool finished = false;
  };
  struct Queue {
    std::uint32_t owner = kNone;
    std::uint32_t last = kNone;
    int unfinished = 0;
  };
  struct QueueSet {
    QueueSet(size_t count, size_t streams) : queues(count), queueOfStream(streams, kNone) {}

    std::vector<Queue> queues;
    std::vector<std::uint32_t> queueOfStream;
    std::uint32_t latest = kNone;
  };

  [[nodiscard]] const ScenarioCall& call(std::uint32_t index) const { return scenario_.calls[index]; }
  [[nodiscard]] size_t buffersFor(const ScenarioCall& copy) const {
    if (!copy.pageable || copy.work != SpanKind::Upload || isInline(copy)) return 0;
    return static_cast<size_t>(
        std::ceil(static_cast<double>(copy.bytes) / (profile_.stagingKib * kKiB / kStagingBuffers)));
  }
  [[nodiscard]] bool isPaced(const ScenarioCall& copy) const {
    return copy.pageable && (copy.work == SpanKind::Download || !copy.async || buffersFor(copy) > kStagingBuffers);
  }
  [[nodiscard]] bool holdsHost(std::uint32_t index) const {
    return steps_[index].role >= Step::Role::AwaitStream || isPaced(call(index)) ||
           (crossesBus(call(index)) && !call(index).async);
  }

  [[nodiscard]] Nanoseconds costOf(const ScenarioCall& issued) const {
    switch (issued.action) {
      case Action::Other: return issued.duration;
      case Action::Launch:
      case Action::Memset: return fromUs(profile_.launchCall);
      case Action::Malloc: return fromUs(profile_.mallocCall);
      case Action::Copy: {
        const bool staged = issued.pageable && !isPaced(issued);
        return fromUs(crossesBus(issued) ? profile_.copyCall : profile_.launchCall) +
               (staged ? std::llround(static_cast<double>(issued.bytes) / profile_.pageableUpload) : 0);
      }
      default: return fromUs(kBookkeepingUs);
    }
  }

  void callNext() {
    if (next_ == steps_.size()) return;
    states_[next_].call.start = agenda_.now();
    claimStaging();
  }

  /// A pageable upload first needs its share of the staging buffers, which earlier uploads hold until they end.
  void claimStaging() {
    std::erase_if(staging_, [&](std::uint32_t holder) { return states_[holder].finished; });
    const size_t needed = std::min(kStagingBuffers, buffersFor(call(next_)));
    if (staging_.size() + needed > kStagingBuffers) {
      awaitedStaging_ = staging_.front();
      return;
    }
    staging_.insert(staging_.end(), needed, next_);
    agenda_.after(costOf(call(next_)), [this] { issue(next_); });
  }

  void issue(std::uint32_t index) {
    State& state = states_[index];
    for (const Dependency& dependency : ordering_.of(index)) {
      if (states_[dependency.step].finished) continue;
      states_[dependency.step].dependants.push_back(index);
      ++state.obstacles;
    }
    if (givesWork(call(index))) enqueue(index);
    if (state.obstacles == 0) becameReady_.push(index);
    settle();
    if (!holdsHost(index)) returnFromCall();
  }

  void returnFromCall() {
    states_[next_++].call.end = agenda_.now();
    callNext();
  }

  QueueSet& queuesFor(const ScenarioCall& work) {
    return queueSets_[!usesCopyEngine(work) ? 0 : work.work == SpanKind::Upload ? 1 : 2];
  }

  /// A stream keeps its queue until another takes it. It then takes an idle one; failing that, one whose last entry
  /// waits for nothing, unless that is the very latest; failing that, the one that was used longest ago.
  void enqueue(std::uint32_t index) {
    const std::uint32_t stream = call(index).stream;
    QueueSet& set = queuesFor(call(index));
    std::uint32_t& chosen = set.queueOfStream[stream];
    if (chosen == kNone || set.queues[chosen].owner != stream) {
      const auto preference = [&](const Queue& queue) {
        return std::pair(queue.unfinished == 0                                   ? 0
                         : states_[queue.last].ready && queue.last != set.latest ? 1
                                                                                 : 2,
                         queue.last + 1);
      };
      chosen = static_cast<std::uint32_t>(std::ranges::min_element(set.queues, {}, preference) - set.queues.begin());
    }

    Queue& queue = set.queues[chosen];
    if (queue.last != kNone && !states_[queue.last].ready) {
      states_[queue.last].behindInQueue = index;
      ++states_[index].obstacles;
    }
    queue = {stream, index, queue.unfinished + 1};
    set.latest = index;
    states_[index].queue = chosen;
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
      if (usesCopyEngine(call(index)))
        copyEngines_.add(index, states_[index].queue, isPaced(call(index)));
      else if (givesWork(call(index)))
        blockScheduler_.add(index);
      else
        finish(index);
    }
  }

  void finish(std::uint32_t index) {
    State& state = states_[index];
    state.finished = true;
    state.work.end = agenda_.now();
    if (state.queue != kNone) --queuesFor(call(index)).queues[state.queue].unfinished;
    for (const std::uint32_t dependant : state.dependants) removeObstacle(dependant);
    if (index == awaitedStaging_) {
      awaitedStaging_ = kNone;
      claimStaging();
    }
    if (!holdsHost(index)) return;
    const bool waited = agenda_.now() > state.call.start + costOf(call(index));
    agenda_.after(
        fromUs((waited ? profile_.syncDelay : 0) + (call(index).action == Action::Free ? profile_.freeCall : 0)),
        [this] { returnFromCall(); });
  }

  [[nodiscard]] Trace trace() const {
    TraceBuilder builder;
    builder.streams() = scenario_.streams;
    builder.spans().reserve(2 * steps_.size());
    const std::uint32_t thread = builder.thread(0, 0);
    for (std::uint32_t i = 0; i < steps_.size(); ++i) {
      const ScenarioCall& issued = call(i);
      const bool inStream = steps_[i].role == Step::Role::Work || steps_[i].role == Step::Role::Marker ||
                            steps_[i].role == Step::Role::AwaitStream;
      Span span{.start = states_[i].call.start,
                .end = states_[i].call.end,
                .amount = issued.bytes,
                .thread = thread,
                .stream = inStream ? issued.stream : kNone,
                .link = steps_[i].record,
                .line = issued.line,
                .flags = issued.pageable ? std::uint8_t{Span::Pageable} : std::uint8_t{0}};
      if (issued.action == Action::Launch)
        span.amount = issued.full ? static_cast<std::uint64_t>(profile_.multiprocessors) : 1;
      if (issued.action == Action::Other) {
        span.kind = SpanKind::HostWork;
        span.name = builder.name("hostWork");
        builder.add(span);
      } else {
        builder.addCall(span, apiNameOf(issued));
      }
    }
    for (std::uint32_t i = 0; i < steps_.size(); ++i) {
      const SpanKind kind = call(i).work;
      if (!givesWork(call(i))) continue;
      const Span issued = builder.span(i);
      builder.add({.start = states_[i].work.start,
                   .end = states_[i].work.end,
                   .amount = issued.amount,
                   .name = builder.name(kind == SpanKind::Kernel ? "spin" : nameOfTransfer(kind)),
                   .stream = issued.stream,
                   .link = i,
                   .line = issued.line,
                   .kind = kind,
                   .flags = issued.flags});
    }
    return std::move(builder).finish();
  }

  const Scenario& scenario_;
  const GpuProfile& profile_;
  std::vector<Step> steps_;
  Ordering ordering_;
  std::vector<State> states_;
  std::array<QueueSet, 3> queueSets_;  ///< For kernels, uploads and downloads.
  /// What becomes ready at one moment races on a real GPU; here the earlier call wins.
  std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, std::greater<>> becameReady_;
  std::vector<std::uint32_t> staging_;  ///< The upload that holds each buffer in use.
  std::uint32_t awaitedStaging_ = kNone;
  std::uint32_t next_ = 0;  ///< The call that the host is in.

  Agenda agenda_;
  Workshop shop_{scenario_.calls, profile_, agenda_,
                 [this](std::uint32_t work) { states_[work].work.start = agenda_.now(); },
                 [this](std::uint32_t work) {
                   finish(work);
                   settle();
                 }};
  BlockScheduler blockScheduler_{shop_};
  CopyEngines copyEngines_{shop_};
};

}  // namespace

Result predict(const std::string& text, const GpuProfile& profile) {
  const Scenario scenario = parseScenario(text);
  Result result;
  result.origin = Origin::Predicted;
  result.code = text;
  result.gpu = {profile.changes.empty() ? profile.gpu : fmt::format("{} ({})", profile.gpu, joined(profile.changes)),
                {},
                static_cast<int>(profile.multiprocessors),
                static_cast<int>(profile.queues)};
  result.variants.push_back(Simulation(scenario, profile).run());
  return result;
}

}  // namespace wb
