#include "gpu/analysis/causes.h"

#include <tuple>

#include "gpu/analysis/contention.h"
#include "gpu/analysis/ordering.h"

namespace wb {
namespace {

/// The latest GPU work that a step has to wait for, and the most telling rule on the way to it.
struct Bound {
  std::uint32_t work = kNone;
  Rule rule = Rule::StreamOrder;
};

Cause causeOf(Rule rule) {
  return rule == Rule::LegacyStream ? Cause::LegacyStream : rule == Rule::Event ? Cause::Event : Cause::StreamOrder;
}

class Explainer {
 public:
  Explainer(const Trace& trace, const Gpu& gpu) : trace_(trace), spans_(trace.spans), contention_(trace, gpu) {}

  Explanation run() {
    listSteps();
    linkThreads();
    const Ordering ordering(steps_, trace_.streams);
    explanation_.waits.resize(spans_.size());
    bounds_.resize(steps_.size());
    for (std::uint32_t step = 0; step < steps_.size(); ++step) {
      const std::uint32_t span = spanOfStep_[step];
      bounds_[step] = boundOf(ordering.of(step), spans_[span]);
      explanation_.waits[span] =
          spans_[span].onGpu() ? explainWork(span, bounds_[step]) : explainCall(span, bounds_[step]);
    }
    traceCriticalPath();
    return std::move(explanation_);
  }

 private:
  /// GPU work takes the place of its call in the order of issue.
  void listSteps() {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> order;
    lastWork_.assign(spans_.size(), kNone);
    for (std::uint32_t i = 0; i < spans_.size(); ++i) {
      const Span& span = spans_[i];
      const bool issued = span.onGpu() && span.link != kNone;
      if (issued) lastWork_[span.link] = i;
      if (span.onGpu() || span.isCall()) order.emplace_back(issued ? span.link : i, i);
    }
    std::ranges::sort(order);
    std::vector<std::uint32_t> stepOfSpan(spans_.size(), kNone);
    for (const auto& [place, index] : order) {
      const Span& span = spans_[index];
      stepOfSpan[index] = static_cast<std::uint32_t>(steps_.size());
      spanOfStep_.push_back(index);
      steps_.push_back(span.onGpu()
                           ? Step{Step::Role::Work, span.stream}
                           : Step{roleOf(span.action), span.stream, span.link == kNone ? kNone : stepOfSpan[span.link],
                                  trace_.threads[span.thread].process});
    }
  }

  void linkThreads() {
    previousOnThread_.assign(spans_.size(), kNone);
    std::vector<std::uint32_t> latest(trace_.threads.size(), kNone);
    for (std::uint32_t i = 0; i < spans_.size(); ++i) {
      const Span& span = spans_[i];
      if (!span.isCall() && span.kind != SpanKind::HostWork) continue;
      const std::uint32_t before = latest[span.thread];
      const bool nested = before != kNone && span.start < spans_[before].end;
      previousOnThread_[i] = nested ? previousOnThread_[before] : before;
      if (!nested) latest[span.thread] = i;
    }
  }

  [[nodiscard]] Nanoseconds endOf(std::uint32_t span) const { return span == kNone ? 0 : spans_[span].end; }

  [[nodiscard]] Bound boundOf(std::span<const Dependency> dependencies, const Span& waiting) const {
    Bound latest;
    for (const auto& [step, rule] : dependencies) {
      Bound bound = steps_[step].role == Step::Role::Work ? Bound{spanOfStep_[step], rule} : bounds_[step];
      if (rule != Rule::StreamOrder) bound.rule = rule;
      // The nodes of a graph, and dependent launches, may overlap within a stream.
      if (bound.work == kNone || (waiting.onGpu() && endOf(bound.work) > waiting.start + kPromptly)) continue;
      if (latest.work == kNone || endOf(bound.work) > endOf(latest.work)) latest = bound;
    }
    return latest;
  }

  [[nodiscard]] Wait explainWork(std::uint32_t index, Bound bound) const {
    const Span& work = spans_[index];
    const Nanoseconds released = std::min(endOf(bound.work), work.start);
    if (work.link == kNone) {
      const bool prompt = bound.work != kNone && work.start - released <= kPromptly;
      return {released, prompt ? bound.work : kNone, prompt ? causeOf(bound.rule) : Cause::Unknown, prompt};
    }
    const Span& call = spans_[work.link];
    const Nanoseconds issued = std::min(work.start, holdsHost(call) || call.end > work.start ? call.start : call.end);
    const Nanoseconds ready = std::max(issued, released);
    if (work.start - ready > kPromptly) {
      const Wait inferred = contention_.blame(index, ready);
      // A short delay that nothing accounts for must not hide the long wait before it.
      const bool slight = inferred.blocker == kNone &&
                          4 * (work.start - ready) < (released > issued ? released - issued : issued - released);
      if (!slight) return inferred;
    }
    if (bound.work != kNone && released > issued) return {issued, bound.work, causeOf(bound.rule), true};
    return explainLateIssue(work.link, released);
  }

  /// Blames whatever took most of the host's time between `since` and the call.
  [[nodiscard]] Wait explainLateIssue(std::uint32_t call, Nanoseconds since) const {
    constexpr int mostCandidates = 16;
    std::uint32_t longest = kNone;
    Nanoseconds longestTime = kPromptly;
    std::uint32_t at = previousOnThread_[call];
    for (int tried = 0; at != kNone && spans_[at].end > since && tried < mostCandidates;
         at = previousOnThread_[at], ++tried) {
      const Nanoseconds time = spans_[at].end - std::max(since, spans_[at].start);
      if (time > longestTime) std::tie(longest, longestTime) = std::pair(at, time);
    }
    // A stream that had been busy until a synchronisation returned was still held up by that synchronisation.
    if (const std::uint32_t before = previousOnThread_[call];
        longest == kNone && before != kNone && holdsHost(spans_[before]) && spans_[before].end >= since)
      longest = before;
    if (longest == kNone)
      return {since, kNone, since == 0 && spans_[call].start <= kPromptly ? Cause::None : Cause::LateIssue};
    const Cause held = explanation_.waits[longest].cause;
    const bool hidden = held == Cause::HiddenSync || held == Cause::PageableStaging;
    return {since, longest, hidden ? held : Cause::LateIssue};
  }

  [[nodiscard]] Wait explainCall(std::uint32_t index, Bound bound) const {
    const Span& call = spans_[index];
    if (!holdsHost(call)) return {};
    const bool boundEndedInCall = endOf(bound.work) > call.start && endOf(bound.work) <= call.end + kPromptly;
    const std::uint32_t awaited = boundEndedInCall ? bound.work : kNone;
    switch (call.action) {
      case Action::Copy:
      case Action::Memset: return explainTransferCall(call, lastWork_[index]);
      case Action::Free: return awaited == kNone ? Wait{} : Wait{call.start, awaited, Cause::HiddenSync};
      case Action::Malloc: return explainAllocation(call);
      case Action::MallocHost: return {};
      default: return explainSynchronisation(call, awaited);
    }
  }

  /// `own` is the work that the call issued.
  [[nodiscard]] Wait explainTransferCall(const Span& call, std::uint32_t own) const {
    const bool pageable = call.has(Span::Pageable);
    if (!call.has(Span::Synchronous))
      return pageable ? Wait{call.start, own, Cause::PageableStaging} : Wait{call.start, kNone, Cause::Unknown};
    // A pageable upload, or a copy within the device, may return before its own work has ended.
    const bool promised =
        own != kNone && (spans_[own].kind == SpanKind::Download || (spans_[own].kind == SpanKind::Upload && !pageable));
    const bool leftRunning = !promised && endOf(own) > call.end;
    return {call.start, leftRunning ? contention_.endedDuring(call) : own, Cause::HiddenSync, promised};
  }

  /// Mapping new memory needs the engine that downloads.
  [[nodiscard]] Wait explainAllocation(const Span& call) const {
    const std::uint32_t work = contention_.endedDuring(call);
    const bool awaited =
        work != kNone && spans_[work].kind == SpanKind::Download && call.end - endOf(work) <= kPromptly;
    return awaited ? Wait{call.start, work, Cause::CopyEngine} : Wait{};
  }

  [[nodiscard]] Wait explainSynchronisation(const Span& call, std::uint32_t awaited) const {
    // Some profilers do not say which stream or event a call waited on.
    const bool targetKnown = call.action == Action::SyncDevice || call.stream != kNone || call.link != kNone;
    const std::uint32_t work = targetKnown ? awaited : contention_.endedDuring(call);
    if (work == kNone) return call.duration() > kPromptly ? Wait{call.start, kNone, Cause::Unknown} : Wait{};
    return {call.start, work, Cause::Synchronisation, targetKnown};
  }

  [[nodiscard]] std::uint32_t predecessorOf(std::uint32_t index) const {
    const std::uint32_t blocker = explanation_.waits[index].blocker;
    if (!spans_[index].onGpu()) return blocker != kNone ? blocker : previousOnThread_[index];
    return blocker != kNone && spans_[blocker].onGpu() ? blocker : spans_[index].link;
  }

  void traceCriticalPath() {
    std::uint32_t at = kNone;
    for (std::uint32_t i = 0; i < spans_.size(); ++i) {
      const bool counts = spans_[i].kind != SpanKind::Range && spans_[i].kind != SpanKind::SystemCall;
      if (counts && spans_[i].end >= endOf(at)) at = i;
    }
    std::vector<bool> visited(spans_.size());
    for (; at != kNone && !visited[at];) {
      visited[at] = true;
      explanation_.criticalPath.push_back(at);
      at = predecessorOf(at);
      // A blocking copy waits for its own work, which leads back to the call; the path goes on before it.
      if (at != kNone && visited[at] && !spans_[at].onGpu()) at = previousOnThread_[at];
    }
    std::ranges::reverse(explanation_.criticalPath);
  }

  const Trace& trace_;
  const std::vector<Span>& spans_;
  Contention contention_;
  std::vector<Step> steps_;
  std::vector<std::uint32_t> spanOfStep_, lastWork_, previousOnThread_;
  std::vector<Bound> bounds_;
  Explanation explanation_;
};

}  // namespace

Explanation explain(const Trace& trace, const Gpu& gpu) { return Explainer(trace, gpu).run(); }

}  // namespace wb
