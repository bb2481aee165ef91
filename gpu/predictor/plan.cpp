#include "gpu/predictor/plan.h"

#include <cmath>
#include <numeric>

namespace wb {
namespace {

constexpr double kBookkeepingUs = 0.5;
/// By how much of its usual cost a call may be quicker or slower.
constexpr double kCallVariation = 0.2;

std::vector<Step> stepsOf(const Scenario& scenario) {
  std::vector<Step> steps;
  steps.reserve(scenario.calls.size());
  std::vector<std::uint32_t> latestRecord(scenario.events.size(), kNone);
  for (const ScenarioCall& call : scenario.calls) {
    if (call.action == Action::Record) latestRecord[call.event] = static_cast<std::uint32_t>(steps.size());
    steps.push_back({call.givesWork() ? Step::Role::Work : roleOf(call.action), call.stream,
                     call.awaitsEvent() ? latestRecord[call.event] : kNone});
  }
  return steps;
}

/// Small allocations share a page, and only the one that starts a page has to map it.
class Allocator {
 public:
  /// Returns whether it has to map memory.
  bool allocate(std::uint64_t bytes) {
    const bool small = bytes < kMiB;
    const std::uint64_t before = smallBytes_.back();
    smallBytes_.push_back(before + (small ? bytes : 0));
    return !small || pagesFor(before + bytes) > pagesFor(before);
  }
  void freeLatest() { smallBytes_.pop_back(); }

 private:
  static std::uint64_t pagesFor(std::uint64_t bytes) {
    constexpr std::uint64_t pageBytes = 2 * kMiB;
    return (bytes + pageBytes - 1) / pageBytes;
  }

  std::vector<std::uint64_t> smallBytes_{0};  ///< The running total after each allocation that is not yet freed.
};

PlannedCall costing(double microseconds, Route route) {
  return {fromMicroseconds(microseconds), fromMicroseconds(microseconds * kCallVariation), route};
}

PlannedCall planBusCopy(const ScenarioCall& copy, const GpuProfile& profile) {
  const bool upload = copy.work == SpanKind::Upload;
  PlannedCall planned = costing(profile.copyCall, upload ? Route::Upload : Route::Download);
  if (!copy.pageable) {
    planned.holdsHost = !copy.async;
    return planned;
  }
  const auto bytes = static_cast<double>(copy.bytes);
  if (!upload) {
    planned.paced = true;
  } else if (copy.bytes <= 64 * kKiB) {
    planned.route = Route::Compute;  // It travels inside its command, with no staging buffer and no copy engine.
  } else {
    const double buffers = std::ceil(bytes / (profile.stagingKib * kKiB / kStagingBuffers));
    planned.stagingBuffers = static_cast<std::uint8_t>(std::min<double>(kStagingBuffers, buffers));
    planned.paced = buffers > kStagingBuffers;
  }
  planned.holdsHost = planned.paced;
  // An upload that fits is staged whole during the call, which then returns.
  if (!planned.paced) planned.cost += std::llround(bytes / profile.pageableUpload);
  return planned;
}

PlannedCall planCall(const ScenarioCall& call, const GpuProfile& profile, Allocator& allocator) {
  if (crossesBus(call.work)) return planBusCopy(call, profile);
  if (call.givesWork()) return costing(profile.launchCall, Route::Compute);
  if (call.action == Action::Other) return {.cost = call.duration};
  if (call.action == Action::Malloc) {
    const bool mapsMemory = allocator.allocate(call.bytes);
    PlannedCall planned = costing(mapsMemory ? profile.mallocCall : kBookkeepingUs, Route::None);
    planned.mapsMemory = mapsMemory;
    return planned;
  }
  if (call.action == Action::Free) allocator.freeLatest();
  return {.cost = fromMicroseconds(kBookkeepingUs), .holdsHost = roleOf(call.action) >= Step::Role::AwaitStream};
}

}  // namespace

Nanoseconds fromMicroseconds(double microseconds) { return std::llround(microseconds * 1e3); }

Plan::Plan(const Scenario& planned, const GpuProfile& machine)
    : scenario(planned),
      profile(machine),
      steps(stepsOf(planned)),
      ordering(steps, planned.streams),
      startDelay(fromMicroseconds(machine.startDelay)) {
  Allocator allocator;
  calls_.reserve(size());
  for (const ScenarioCall& call : scenario.calls) calls_.push_back(planCall(call, profile, allocator));
  listDependants();
}

/// The ordering's edges the other way round, by a counting sort.
void Plan::listDependants() {
  firstDependant_.resize(size() + 1);
  for (std::uint32_t step = 0; step < size(); ++step) {
    for (const Dependency& dependency : ordering.of(step)) ++firstDependant_[dependency.step + 1];
  }
  std::partial_sum(firstDependant_.begin(), firstDependant_.end(), firstDependant_.begin());
  dependants_.resize(firstDependant_.back());
  std::vector<std::uint32_t> nextPlace = firstDependant_;
  for (std::uint32_t step = 0; step < size(); ++step) {
    for (const Dependency& dependency : ordering.of(step)) dependants_[nextPlace[dependency.step]++] = step;
  }
}

}  // namespace wb
