#include "gpu/analysis/wording.h"

#include <array>
#include <map>

#include "gpu/base/text.h"

namespace wb {
namespace {

struct CauseWords {
  const char* key;
  const char* name;
  const char* fix;
};

const CauseWords& wordsFor(Cause cause) {
  static constexpr std::array<CauseWords, static_cast<size_t>(Cause::Unknown) + 1> kWords{
      {{"none", phrase("it did not wait"), ""},
       {"stream-order", phrase("earlier work in its stream"),
        phrase("If the two are independent, put them in different streams.")},
       {"legacy-stream", phrase("the legacy default stream"),
        phrase("Keep work out of stream 0, or create the other streams with cudaStreamNonBlocking.")},
       {"event", phrase("an event"), phrase("Record the event as early, and wait for it as late, as the data allows.")},
       {"synchronisation", phrase("an explicit synchronisation"),
        phrase("Wait later, or for less: one stream or event instead of the device.")},
       {"copy-engine", phrase("the copy engine was busy"),
        phrase("Copies in one direction take turns. Move less data, or overlap them with kernels.")},
       {"full-sms", phrase("the SMs were full"),
        phrase("The GPU is already busy. If this kernel is urgent, give its stream a higher priority.")},
       {"kernel-limit", phrase("too many kernels were running"),
        phrase("Merge small kernels into fewer, larger grids.")},
       {"shared-queue", phrase("a shared hardware queue"),
        phrase("Issue breadth first, use fewer streams, or raise CUDA_DEVICE_MAX_CONNECTIONS.")},
       {"pageable-staging", phrase("pageable memory was being staged"),
        phrase("Allocate the host buffer with cudaMallocHost.")},
       {"hidden-sync", phrase("a hidden synchronisation"),
        phrase("Use cudaMemcpyAsync with pinned memory, or cudaMallocAsync and cudaFreeAsync, or move the call out of "
               "the loop.")},
       {"late-issue", phrase("the host issued it late"),
        phrase("Issue GPU work before host work and waits; for many tiny launches, use a graph.")},
       {"unknown", phrase("unknown"), ""}}};
  return kWords.at(static_cast<size_t>(cause));
}

template <typename Items, typename Member>
bool varies(const Items& items, Member member) {
  return std::ranges::any_of(items, [&](const auto& item) { return item.*member != items.front().*member; });
}

}  // namespace

std::string labelOf(const Trace& trace, const Span& span) {
  const std::string& name = trace.nameOf(span);
  if (span.kind == SpanKind::Kernel) return std::string(shortKernelName(name));
  if (span.kind == SpanKind::HostWork && name == "hostWork") return say("host work");
  return span.onGpu() ? translated(name) : name;
}

LaneNames::LaneNames(const Trace& trace)
    : trace_(trace),
      severalDevices_(varies(trace.streams, &Stream::device)),
      streamsOfSeveralProcesses_(varies(trace.streams, &Stream::process)),
      threadsOfSeveralProcesses_(varies(trace.threads, &Thread::process)) {}

std::string LaneNames::ofStream(std::uint32_t stream) const {
  const Stream& named = trace_.streams[stream];
  std::string label = named.kind == StreamKind::Legacy      ? say("Default stream")
                      : named.kind == StreamKind::PerThread ? say("Per-thread stream")
                                                            : say("Stream {}", named.name);
  if (severalDevices_) return fmt::format("GPU {} · {}", named.device, label);
  return streamsOfSeveralProcesses_ ? fmt::format("P{} · {}", named.process + 1, label) : label;
}

std::string LaneNames::ofThread(std::uint32_t thread) const {
  const Thread& named = trace_.threads[thread];
  const std::string label = trace_.threads.size() == 1 ? say("Host") : say("Host thread {}", named.name);
  return threadsOfSeveralProcesses_ ? fmt::format("P{} · {}", named.process + 1, label) : label;
}

std::string labelOfStream(const Trace& trace, std::uint32_t stream) { return LaneNames(trace).ofStream(stream); }
std::string labelOfThread(const Trace& trace, std::uint32_t thread) { return LaneNames(trace).ofThread(thread); }

std::string mentionOf(const Trace& trace, const Span& span) {
  const std::string name = shortened(labelOf(trace, span));
  const std::string what = span.onGpu() ? say("{} in {}", name, labelOfStream(trace, span.stream)) : name;
  return span.line == 0 ? what : say("{} (line {})", what, span.line);
}

std::vector<std::string> detailsOf(const Trace& trace, const Span& span) {
  std::vector<std::string> lines{
      shortened(span.kind == SpanKind::Kernel ? trace.nameOf(span) : labelOf(trace, span), 110),
      say("{}, from {}", asTime(span.duration()), asTime(span.start))};
  if (span.amount > 0)
    lines.push_back(span.countsBlocks() ? say("Blocks: {}", asCount(span.amount)) : asBytes(span.amount));
  if (span.isCopy() && span.amount > 0 && span.duration() > 0) {
    lines.back() +=
        " · " + formatted(static_cast<double>(span.amount) / static_cast<double>(span.duration()), Unit::Bandwidth);
  }
  if (span.has(Span::Pageable)) lines.push_back(say("pageable memory"));
  if (span.stream != kNone) lines.push_back(labelOfStream(trace, span.stream));
  if (span.line != 0) lines.push_back(say("Line {}", span.line));
  return lines;
}

const char* keyOf(Cause cause) { return wordsFor(cause).key; }
std::string nameOf(Cause cause) { return translated(wordsFor(cause).name); }
std::string usualFixFor(Cause cause) { return translated(wordsFor(cause).fix); }

std::string certaintyOf(const Wait& wait) {
  if (wait.cause == Cause::None) return {};
  if (wait.cause == Cause::Unknown) return say("The trace does not show the cause.");
  return wait.guaranteed ? say("Guaranteed by CUDA's rules.") : say("Inferred from the timings.");
}

std::string sentenceFor(const Trace& trace, std::uint32_t span, const Wait& wait) {
  const Span& waiting = trace.spans[span];
  const std::string mention = mentionOf(trace, waiting);
  if (wait.cause == Cause::None) return say("{} did not wait for anything.", mention);
  const std::string length = asTime(waitEnd(waiting) - wait.since);
  const std::string sentence = waiting.onGpu()
                                   ? say("{} waited {}: {}.", mention, length, nameOf(wait.cause))
                                   : say("{} held the host for {}: {}.", mention, length, nameOf(wait.cause));
  return wait.blocker == kNone ? sentence
                               : sentence + " " + say("It waited for {}.", mentionOf(trace, trace.spans[wait.blocker]));
}

std::vector<std::uint32_t> notableWaits(const Trace& trace, const Explanation& explanation, size_t most,
                                        Interval range) {
  const auto lengthOf = [&](std::uint32_t span) { return waitEnd(trace.spans[span]) - explanation.waits[span].since; };
  const Nanoseconds visible = (std::min(trace.end(), range.end) - range.start) / 50;
  std::map<Cause, std::uint32_t> longest;
  for (std::uint32_t span = 0; span < trace.spans.size(); ++span) {
    const Cause cause = explanation.waits[span].cause;
    const Nanoseconds end = waitEnd(trace.spans[span]);
    if (cause == Cause::None || lengthOf(span) <= visible || end < range.start || end > range.end) continue;
    const auto [entry, added] = longest.try_emplace(cause, span);
    if (lengthOf(span) > lengthOf(entry->second)) entry->second = span;
  }
  std::vector<std::uint32_t> spans;
  spans.reserve(longest.size());
  for (const auto& [cause, span] : longest) spans.push_back(span);
  // That a synchronisation waits surprises nobody, so it comes last.
  std::ranges::sort(spans, {}, [&](std::uint32_t span) {
    return std::pair(explanation.waits[span].cause == Cause::Synchronisation, -lengthOf(span));
  });
  spans.resize(std::min(spans.size(), most));
  return spans;
}

}  // namespace wb
