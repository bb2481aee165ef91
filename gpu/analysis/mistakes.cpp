#include <map>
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

struct CallTallies {
  Tally pageableAsync, needlessSyncs, freesInLoop;
};

CallTallies tallyCalls(const Trace& trace) {
  struct ThreadState {
    Nanoseconds insideUntil = 0;
    bool deviceIdle = false;  ///< Since a device synchronisation, no work was issued.
    std::uint32_t pendingFree = kNone;
    std::uint32_t pendingSync = kNone;  ///< A device synchronisation with nothing after it yet.
  };
  std::vector<bool> used(trace.streams.size());
  std::vector<bool> overBus(trace.spans.size());  // By call.
  for (const Span& span : trace.spans) {
    if (span.onGpu()) used[span.stream] = true;
    if (crossesBus(span.kind) && span.link != kNone) overBus[span.link] = true;
  }
  const bool oneStream = std::count(used.begin(), used.end(), true) == 1;
  CallTallies tallies;
  std::vector<ThreadState> threads(trace.threads.size());
  for (std::uint32_t i = 0; i < trace.spans.size(); ++i) {
    const Span& call = trace.spans[i];
    if (!call.isCall() || call.start < threads[call.thread].insideUntil) continue;
    ThreadState& thread = threads[call.thread];
    thread.insideUntil = call.end;
    const bool issuesWork =
        call.action == Action::Launch || call.action == Action::Copy || call.action == Action::Memset;
    const bool synchronises = call.action == Action::SyncDevice || call.action == Action::SyncStream;
    if (call.action == Action::Copy && call.has(Span::Pageable) && !call.has(Span::Synchronous))
      tallies.pageableAsync.note(i);
    if (synchronises && thread.deviceIdle) tallies.needlessSyncs.note(i);
    // A blocking copy in the same stream as the work before it would have waited by itself. If the host did
    // anything in between, it may have needed the results.
    if (overBus[i] && call.has(Span::Synchronous) && thread.pendingSync != kNone && oneStream &&
        call.start - trace.spans[thread.pendingSync].end <= kPromptly)
      tallies.needlessSyncs.note(thread.pendingSync);
    if (call.action == Action::Launch && thread.pendingFree != kNone)
      tallies.freesInLoop.note(std::exchange(thread.pendingFree, kNone));
    if (call.action == Action::Free) thread.pendingFree = i;
    if (issuesWork || synchronises)
      thread.pendingSync = call.action == Action::SyncDevice && !thread.deviceIdle ? i : kNone;
    // Another thread's work, or a change of device, can make a second synchronisation necessary.
    if (issuesWork || trace.nameOf(call) == "cudaSetDevice") thread.deviceIdle = false;
    if (issuesWork && threads.size() > 1) {
      for (ThreadState& other : threads) other.deviceIdle = false;
    }
    if (call.action == Action::SyncDevice) thread.deviceIdle = true;
  }
  return tallies;
}

}  // namespace

std::vector<Mistake> findMistakes(const Trace& trace) {
  constexpr size_t aLoop = 3;
  std::vector<Mistake> mistakes;
  const auto flag = [&](const char* key, const Tally& tally, size_t atLeast, std::string description, std::string fix) {
    if (tally.count >= atLeast)
      mistakes.push_back({key, std::move(description), std::move(fix), tally.count, tally.first});
  };
  const CallTallies calls = tallyCalls(trace);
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
