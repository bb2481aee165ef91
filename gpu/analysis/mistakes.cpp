#include <map>
#include <optional>
#include <utility>

#include "gpu/analysis/contention.h"
#include "gpu/analysis/summary.h"
#include "gpu/analysis/wording.h"
#include "gpu/base/text.h"

namespace wb {
namespace {

struct Tally {
  size_t count = 0;
  std::uint32_t first = kNone;

  void note(std::uint32_t span) {
    if (count++ == 0) first = span;
  }
};

/// GPU work that had been issued, and then started just as work on the other side of the legacy barrier ended.
Tally legacySerialisation(const Trace& trace) {
  Tally tally;
  std::map<std::tuple<int, int, bool>, Nanoseconds> busyUntil;  // By process, device, and whether in the legacy stream.
  for (std::uint32_t i = 0; i < trace.spans.size(); ++i) {
    const Span& work = trace.spans[i];
    if (!work.onGpu()) continue;
    const Stream& stream = trace.streams[work.stream];
    if (stream.kind == StreamKind::Unknown || stream.kind == StreamKind::NonBlocking) continue;
    const bool legacy = stream.kind == StreamKind::Legacy;
    const Nanoseconds other = busyUntil[{stream.process, stream.device, !legacy}];
    if (work.link != kNone && other > trace.spans[work.link].start + kPromptly && work.start - other < kPromptly)
      tally.note(i);
    Nanoseconds& own = busyUntil[{stream.process, stream.device, legacy}];
    own = std::max(own, work.end);
  }
  return tally;
}

/// Follows each host thread through its calls.
class CallChecker {
 public:
  explicit CallChecker(const Trace& trace)
      : trace_(trace), copiesOverBus_(trace.spans.size()), threads_(trace.threads.size()) {
    std::vector<bool> used(trace.streams.size());
    for (const Span& span : trace.spans) {
      if (span.onGpu()) used[span.stream] = true;
      if (crossesBus(span.kind) && span.link != kNone) copiesOverBus_[span.link] = true;
    }
    oneStream_ = std::count(used.begin(), used.end(), true) == 1;
    for (std::uint32_t i = 0; i < trace.spans.size(); ++i) {
      const Span& call = trace.spans[i];
      if (!call.isCall()) continue;
      ThreadState& thread = threads_[call.thread];
      if (call.start < thread.insideUntil) continue;
      thread.insideUntil = call.end;
      if (call.action == Action::Copy && call.has(Span::Pageable) && !call.has(Span::Synchronous))
        pageableAsync.note(i);
      checkSynchronisation(i, thread);
      checkFree(i, thread);
    }
  }

  Tally pageableAsync, needlessSyncs, freesInLoop;

 private:
  struct ThreadState {
    Nanoseconds insideUntil = 0;
    std::optional<size_t> drainedAt;  ///< What `issued_` was at its latest device synchronisation.
    std::uint32_t pendingFree = kNone;
    std::uint32_t pendingSync = kNone;  ///< A device synchronisation with nothing after it yet.
  };

  void checkSynchronisation(std::uint32_t index, ThreadState& thread) {
    const Span& call = trace_.spans[index];
    const bool issuesWork =
        call.action == Action::Launch || call.action == Action::Copy || call.action == Action::Memset;
    const bool synchronises = call.action == Action::SyncDevice || call.action == Action::SyncStream;
    // Any thread's work, or a change of device, can make a second synchronisation necessary.
    const bool deviceIdle = thread.drainedAt == issued_;
    if (synchronises && deviceIdle) needlessSyncs.note(index);
    // A blocking copy in the same stream as the work before it would have waited by itself. If the host did
    // anything in between, it may have needed the results.
    if (copiesOverBus_[index] && call.has(Span::Synchronous) && thread.pendingSync != kNone && oneStream_ &&
        call.start - trace_.spans[thread.pendingSync].end <= kPromptly)
      needlessSyncs.note(thread.pendingSync);
    if (issuesWork || synchronises)
      thread.pendingSync = call.action == Action::SyncDevice && !deviceIdle ? index : kNone;
    if (issuesWork) ++issued_;
    if (trace_.nameOf(call) == "cudaSetDevice") thread.drainedAt.reset();
    if (call.action == Action::SyncDevice) thread.drainedAt = issued_;
  }

  void checkFree(std::uint32_t index, ThreadState& thread) {
    const Action action = trace_.spans[index].action;
    if (action == Action::Launch && thread.pendingFree != kNone)
      freesInLoop.note(std::exchange(thread.pendingFree, kNone));
    if (action == Action::Free) thread.pendingFree = index;
  }

  const Trace& trace_;
  std::vector<bool> copiesOverBus_;  ///< By call.
  std::vector<ThreadState> threads_;
  bool oneStream_ = false;
  size_t issued_ = 0;  ///< Calls so far, on any thread, that gave the GPU work.
};

}  // namespace

std::vector<Mistake> findMistakes(const Trace& trace) {
  constexpr size_t aLoop = 3;
  std::vector<Mistake> mistakes;
  const auto flag = [&](const char* key, const Tally& tally, size_t atLeast, std::string description, std::string fix) {
    if (tally.count >= atLeast)
      mistakes.push_back({key, std::move(description), std::move(fix), tally.count, tally.first});
  };
  const CallChecker calls(trace);
  flag("pageable-async", calls.pageableAsync, 1, say("Async copies of pageable memory"),
       usualFixFor(Cause::PageableStaging));
  flag("default-stream", legacySerialisation(trace), 1, say("Work serialised by the default stream"),
       usualFixFor(Cause::LegacyStream));
  flag("needless-sync", calls.needlessSyncs, 1, say("Needless synchronisations"),
       say("Remove them: the device was idle already, or the next copy waits anyway."));
  flag("free-in-loop", calls.freesInLoop, aLoop, say("Frees between launches"),
       say("Allocate once outside the loop, or use cudaMallocAsync."));
  return mistakes;
}

}  // namespace wb
