#include "gpu/emulator/runtime/scheduler.h"

#include <thread>
#include <utility>

namespace wb::emulator {
namespace {

using namespace std::chrono_literals;

/// A host function that has not returned by then is taken to be waiting for the program, which then goes on.
constexpr auto kPatience = 200ms;
/// One that nothing waits for starts this late, so that the code which issued it gets ahead, as it does beside a GPU.
constexpr Nanoseconds kHeadStart = 5 * kMillisecond;

thread_local bool servesHostFunctions = false;

bool allDone(const std::vector<StepPtr>& steps) {
  return std::ranges::all_of(steps, [](const StepPtr& step) { return step->done; });
}

Nanoseconds endOf(const std::vector<StepPtr>& steps) {
  Nanoseconds end = 0;
  for (const StepPtr& step : steps) end = std::max(end, step->end);
  return end;
}

}  // namespace

bool QueuedStep::follows(std::uint32_t otherStream, std::uint32_t otherIndex) const {
  const auto entry = std::ranges::lower_bound(latestBefore, std::pair(otherStream, 0U));
  return entry != latestBefore.end() && entry->first == otherStream && entry->second >= otherIndex;
}

std::uint32_t Scheduler::addStream(StreamKind kind) {
  unknownByStream_.emplace_back();
  firstUnknown_.push_back(0);
  return ordering_.addStream({{}, kind});
}

// A record counts as work here, since a program may rely on it once its stream has been synchronised.
StepPtr Scheduler::enqueue(std::uint32_t stream, Perform perform) {
  return add({Step::Role::Work, stream}, std::move(perform));
}

StepPtr Scheduler::enqueueWait(std::uint32_t stream, const StepPtr& record) {
  return record ? add({Step::Role::Marker, stream, record->index}, {}) : nullptr;
}

void Scheduler::absorb(QueuedStep& step, const QueuedStep& earlier) const {
  auto& latest = step.latestBefore;
  const auto middle = latest.insert(latest.end(), earlier.latestBefore.begin(), earlier.latestBefore.end());
  std::inplace_merge(latest.begin(), middle, latest.end());
  size_t kept = 0;
  for (size_t at = 0; at < latest.size(); ++at) {
    const bool superseded = at + 1 < latest.size() && latest[at + 1].first == latest[at].first;
    if (!superseded && !hostKnows(latest[at].first, latest[at].second)) latest[kept++] = latest[at];
  }
  latest.resize(kept);
}

StepPtr Scheduler::add(const Step& step, Perform perform) {
  auto queued = std::make_shared<QueuedStep>();
  queued->index = ordering_.add(step);
  queued->stream = step.stream;
  queued->ready = clock_.now();
  queued->latestBefore = {{step.stream, queued->index}};
  queued->perform = std::move(perform);
  for (const Dependency& dependency : ordering_.of(queued->index)) {
    const auto earlier = unknown_.find(dependency.step);
    if (earlier == unknown_.end()) continue;
    absorb(*queued, *earlier->second);
    queued->obstacles.push_back(earlier->second);
  }
  unknown_.emplace(queued->index, queued);
  unknownByStream_[step.stream].push_back(queued->index);
  if (!tryToPerform(queued)) backlog_.push_back(queued);
  return queued;
}

bool Scheduler::tryToPerform(const StepPtr& step) {
  if (!allDone(step->obstacles) || (deviceHeld_ && step->perform)) return false;
  step->ready = step->end = std::max(step->ready, endOf(step->obstacles));
  step->obstacles = {};
  step->done = true;
  if (const Perform perform = std::exchange(step->perform, {})) perform(step);
  return true;
}

void Scheduler::runOnHostThread(const StepPtr& step, std::function<void()> function) {
  step->done = false;
  hostFunctions_.emplace_back(step, std::move(function));
  if (!std::exchange(threadStarted_, true)) std::thread([this] { serveHostFunctions(); }).detach();
  changed_.notify_all();
}

bool Scheduler::onHostFunctionThread() { return servesHostFunctions; }

void Scheduler::serveHostFunctions() {
  servesHostFunctions = true;
  std::unique_lock lock(lock_);
  while (true) {
    changed_.wait(lock, [&] { return !hostFunctions_.empty(); });
    const Nanoseconds early = hostFunctions_.front().first->ready + kHeadStart - clock_.now();
    if (!hurried_ && early > 0) {
      changed_.wait_for(lock, std::chrono::nanoseconds(early));
      continue;
    }
    const auto [step, function] = std::move(hostFunctions_.front());
    hostFunctions_.pop_front();
    learn(*step);
    functionStarted_ = std::chrono::steady_clock::now();
    const Nanoseconds started = clock_.now();
    lock.unlock();
    function();
    lock.lock();
    functionStarted_.reset();
    step->end = step->ready + clock_.now() - started;
    hurried_ = false;
    complete(step);
  }
}

void Scheduler::complete(const StepPtr& step) {
  step->done = true;
  std::erase_if(backlog_, [&](const StepPtr& waiting) { return tryToPerform(waiting); });
  changed_.notify_all();
}

void Scheduler::holdDevice(const StepPtr& step) {
  step->done = false;
  deviceHeld_ = true;
}

void Scheduler::releaseDevice(const StepPtr& step) {
  deviceHeld_ = false;
  step->done = true;
  learn(*step);  // The host may have heard from the kernel while nobody was watching.
  complete(step);
}

void Scheduler::waitUntil(const std::function<bool()>& condition) {
  if (condition()) return;
  waitingSince_ = hostNow();
  while (!condition()) {
    if (!hostFunctions_.empty() && !std::exchange(hurried_, true)) changed_.notify_all();
    changed_.wait(lock_);
  }
  waitingSince_ = kMaxTime;
}

void Scheduler::awaitFreeDevice() {
  waitUntil([&] { return !deviceHeld_; });
}

bool Scheduler::hostSeemsStuck() const { return hostNow() - waitingSince_ > 2 * kSecond; }

void Scheduler::settle() {
  while (!backlog_.empty() && !servesHostFunctions && !deviceHeld_) {
    const auto now = std::chrono::steady_clock::now();
    const auto until = functionStarted_.value_or(now) + kPatience;
    if (until <= now) return;
    if (!std::exchange(hurried_, true)) changed_.notify_all();
    changed_.wait_until(lock_, until);
  }
}

std::vector<StepPtr> Scheduler::outstanding(Step::Role role, std::uint32_t stream) const {
  std::vector<StepPtr> steps;
  for (const Dependency& dependency : ordering_.dependenciesOf({role, stream})) {
    if (const auto step = unknown_.find(dependency.step); step != unknown_.end()) steps.push_back(step->second);
  }
  return steps;
}

bool Scheduler::await(const std::vector<StepPtr>& steps) {
  waitUntil([&] { return allDone(steps); });
  const Nanoseconds ahead = endOf(steps) - clock_.now();
  clock_.advance(ahead);
  poll(steps);
  return ahead > 0;
}

bool Scheduler::awaitDevice() {
  const bool waited = await(outstanding(Step::Role::AwaitDevice));
  // Another thread may have issued work meanwhile. Otherwise the next wait need not look at these streams again.
  if (unknown_.empty()) ordering_.add({Step::Role::AwaitDevice});
  return waited;
}

bool Scheduler::poll(const std::vector<StepPtr>& steps) {
  if (!hostFunctions_.empty() && hostFunctions_.front().first->ready <= clock_.now()) {
    hurried_ = true;
    changed_.notify_all();
  }
  if (!allDone(steps) || endOf(steps) > clock_.now()) return false;
  for (const StepPtr& step : steps) learn(*step);
  return true;
}

void Scheduler::learn(const QueuedStep& step) {
  bool news = false;
  for (const auto& [stream, latest] : step.latestBefore) {
    const std::uint32_t first = stream == step.stream && !step.done ? latest : latest + 1;
    if (first <= firstUnknown_[stream]) continue;
    news = true;
    firstUnknown_[stream] = first;
    std::deque<std::uint32_t>& queue = unknownByStream_[stream];
    for (; !queue.empty() && queue.front() < first; queue.pop_front()) unknown_.erase(queue.front());
  }
  if (news) onLearning();
}

}  // namespace wb::emulator
