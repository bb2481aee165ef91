#include "gpu/analysis/contention.h"

#include <algorithm>
#include <set>

namespace wb {
namespace {

constexpr int kDefaultQueues = 8;
/// Where the file does not say. A grid this large fills a small GPU, and most of a large one.
constexpr int kAssumedSms = 80;
constexpr std::ptrdiff_t kResidentKernels = 128;
/// Keeps every search short, however crowded the trace.
constexpr int kMostCandidates = 64;

}  // namespace

Contention::Contention(const Trace& trace, const Gpu& gpu) : trace_(trace) {
  const std::uint64_t sms = gpu.multiprocessors > 0 ? gpu.multiprocessors : kAssumedSms;
  std::set<std::uint32_t> kernelStreams;
  for (std::uint32_t i = 0; i < trace.spans.size(); ++i) {
    const Span& span = trace.spans[i];
    if (span.onGpu()) workByEnd_.push_back(i);
    if (span.kind != SpanKind::Kernel) continue;
    kernelsByStart_.push_back(i);
    kernelStreams.insert(span.stream);
  }
  std::ranges::stable_sort(workByEnd_, {}, [&](std::uint32_t i) { return trace.spans[i].end; });
  for (const std::uint32_t i : workByEnd_) {
    const Span& span = trace.spans[i];
    if (span.isCopy()) copiesByEnd_.push_back(i);
    if (span.kind == SpanKind::Kernel) kernelsByEnd_.push_back(i);
    if (span.kind == SpanKind::Kernel && span.amount >= sms) fillingByEnd_.push_back(i);
  }
  queuesAreShared_ = std::ssize(kernelStreams) > (gpu.queues > 0 ? gpu.queues : kDefaultQueues);
}

bool Contention::competes(const Span& other, const Span& work) const {
  return other.stream != work.stream && trace_.streams[other.stream].device == trace_.streams[work.stream].device;
}

std::uint32_t Contention::justBefore(const Indices& sorted, Nanoseconds Span::* edge, const Span& work) const {
  // An SM takes a new block the moment the old one ends, a little before that kernel counts as finished.
  const auto timeOf = [&](std::uint32_t i) { return trace_.spans[i].*edge; };
  auto at = std::ranges::upper_bound(sorted, work.start + 2 * kMicrosecond, {}, timeOf);
  std::uint32_t found = kNone;
  for (int tried = 0; at != sorted.begin() && tried < kMostCandidates; ++tried) {
    if (timeOf(*--at) < work.start - kPromptly) break;
    const Span& other = trace_.spans[*at];
    const bool issuedEarlier = other.link == kNone || work.link == kNone || other.link < work.link;
    if (!competes(other, work) || (edge == &Span::start && !issuedEarlier)) continue;
    if (other.kind == work.kind) return *at;
    if (found == kNone) found = *at;
  }
  return found;
}

std::uint32_t Contention::fillingKernelAt(const Span& work, Nanoseconds ready) const {
  auto at = std::ranges::lower_bound(fillingByEnd_, work.start - kPromptly, {},
                                     [&](std::uint32_t i) { return trace_.spans[i].end; });
  for (int tried = 0; at != fillingByEnd_.end() && tried < kMostCandidates; ++at, ++tried) {
    const Span& other = trace_.spans[*at];
    if (competes(other, work) && other.start <= work.start && other.end > ready && &other != &work) return *at;
  }
  return kNone;
}

Wait Contention::blameForKernel(const Span& work, Nanoseconds ready) const {
  if (const std::uint32_t filling = fillingKernelAt(work, ready); filling != kNone)
    return {ready, filling, Cause::FullSms};
  const std::uint32_t ended = justBefore(kernelsByEnd_, &Span::end, work);
  // Halfway through the wait, since the edges of a wave are ragged.
  const Nanoseconds middle = ready + (work.start - ready) / 2;
  const auto before = [&](const Indices& sorted, Nanoseconds Span::* edge) {
    return std::ranges::upper_bound(sorted, middle, {}, [&](std::uint32_t i) { return trace_.spans[i].*edge; }) -
           sorted.begin();
  };
  if (ended != kNone && before(kernelsByStart_, &Span::start) - before(kernelsByEnd_, &Span::end) >= kResidentKernels)
    return {ready, ended, Cause::KernelLimit};
  const std::uint32_t ahead = ended != kNone ? ended : justBefore(kernelsByStart_, &Span::start, work);
  if (queuesAreShared_ && ahead != kNone) return {ready, ahead, Cause::SharedQueue};
  return {ready, kNone, Cause::Unknown};
}

Wait Contention::blame(std::uint32_t work, Nanoseconds ready) const {
  const Span& span = trace_.spans[work];
  if (span.isCopy()) {
    const std::uint32_t other = justBefore(copiesByEnd_, &Span::end, span);
    if (other != kNone) return {ready, other, Cause::CopyEngine};
    if (span.has(Span::Pageable)) return {ready, kNone, Cause::PageableStaging};
    if (span.kind != SpanKind::DeviceCopy) return {ready, kNone, Cause::Unknown};
  }
  return blameForKernel(span, ready);
}

std::uint32_t Contention::endedDuring(const Span& call) const {
  auto at = std::ranges::upper_bound(workByEnd_, call.end, {}, [&](std::uint32_t i) { return trace_.spans[i].end; });
  for (int tried = 0; at != workByEnd_.begin() && tried < kMostCandidates; ++tried) {
    if (trace_.spans[*--at].end <= call.start) break;
    if (trace_.streams[trace_.spans[*at].stream].process == trace_.threads[call.thread].process) return *at;
  }
  return kNone;
}

}  // namespace wb
