#include <cmath>

#include "gpu/cuda/check.cuh"
#include "gpu/cuda/clocks.h"
#include "gpu/platform/host.h"

namespace wb {

EventClock::~EventClock() {
  for (cudaEvent_t event : events_) cudaEventDestroy(event);
}

cudaEvent_t EventClock::nextEvent() {
  // Events are created in the first repeat, which is a warm-up.
  if (used_ == events_.size()) cudaEventCreate(&events_.emplace_back());
  return events_[used_++];
}

void EventClock::afterRepeat(Repeat& repeat) {
  if (used_ == 0) return;
  // An event recorded on the idle device happens between two readings of the host's clock; the tightest pair wins.
  cudaEvent_t anchor = nullptr;
  Nanoseconds anchorTime = 0;
  Nanoseconds tightest = kMaxTime;
  for (int attempt = 0; attempt < 3; ++attempt) {
    cudaEvent_t event = nextEvent();
    const Nanoseconds before = hostNow();
    CHECK(cudaEventRecord(event));
    CHECK(cudaEventSynchronize(event));
    const Nanoseconds window = hostNow() - before;
    if (window < tightest) std::tie(anchor, anchorTime, tightest) = std::tuple(event, before + window / 2, window);
  }
  const auto elapsed = [](cudaEvent_t from, cudaEvent_t to) {
    float milliseconds = 0;
    CHECK(cudaEventElapsedTime(&milliseconds, from, to));
    return std::llround(milliseconds * 1e6);
  };
  for (size_t i = 0; i < repeat.calls.size(); ++i) {
    const HostCall& call = repeat.calls[i];
    if (call.before == nullptr || call.after == nullptr) continue;
    const Nanoseconds start = anchorTime - elapsed(call.before, anchor);
    repeat.work.push_back(
        {.call = i, .start = start, .end = start + elapsed(call.before, call.after), .kind = call.work});
  }
}

}  // namespace wb
