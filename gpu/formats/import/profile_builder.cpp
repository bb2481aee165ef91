#include "gpu/formats/import/profile_builder.h"

#include "gpu/base/errors.h"
#include "gpu/base/text.h"
#include "gpu/platform/host.h"

namespace wb {

void ProfileBuilder::addCall(Id id, const Span& span, std::string_view name) {
  const size_t suffix = name.rfind("_v");
  const bool versioned = suffix != std::string_view::npos && name.size() - suffix > 5 &&
                         name.find_first_not_of("0123456789", suffix + 2) == std::string_view::npos;
  const std::uint32_t index = trace_.addCall(span, versioned ? name.substr(0, suffix) : name);
  if (id.correlation >= 0) calls_.push_back({id, index});
}

void ProfileBuilder::addWork(Id id, Span span, std::string_view name) {
  if (span.kind == SpanKind::Kernel && name.starts_with("_Z")) {
    auto known = mangledNames_.find(name);
    if (known == mangledNames_.end())
      known = mangledNames_.emplace(name, trace_.name(demangled(std::string(name)))).first;
    span.name = known->second;
  } else {
    span.name = trace_.name(span.kind == SpanKind::Kernel ? name : nameOfTransfer(span.kind));
  }
  work_.push_back({id, trace_.add(span)});
}

void ProfileBuilder::addRange(Span span, std::string_view name) {
  span.name = trace_.name(name);
  trace_.add(span);
}

std::uint32_t ProfileBuilder::callOf(Id id) const {
  const auto found = std::ranges::lower_bound(calls_, id, {}, &Link::id);
  return found != calls_.end() && found->id == id ? found->span : kNone;
}

void ProfileBuilder::applyNotes() {
  std::map<std::pair<int, std::int64_t>, std::uint32_t> streams;
  for (std::uint32_t i = 0; i < trace_.streams().size(); ++i) {
    Stream& stream = trace_.streams()[i];
    const std::pair<int, std::int64_t> key{stream.process, std::stoll(stream.name)};
    streams[key] = i;
    if (kinds_.contains(key)) stream.kind = kinds_[key];
  }
  // Correlation ids rise in call order, so a wait finds the latest record of its event.
  std::ranges::stable_sort(notes_, {}, &Note::id);
  std::map<std::pair<int, std::int64_t>, std::uint32_t> latestRecord;
  for (const Note& note : notes_) {
    const std::uint32_t index = callOf(note.id);
    if (index == kNone) continue;
    Span& call = trace_.span(index);
    if (const auto stream = streams.find({note.id.process, note.stream});
        stream != streams.end() && call.action != Action::SyncDevice)
      call.stream = stream->second;
    const std::pair event{note.id.process, note.event};
    if (call.action == Action::Record && note.event >= 0) latestRecord[event] = index;
    if (call.action != Action::Wait && call.action != Action::SyncEvent) continue;
    call.link = note.record >= 0               ? callOf({note.id.process, note.record})
                : latestRecord.contains(event) ? latestRecord[event]
                                               : kNone;
  }
}

TraceResult ProfileBuilder::finish(const std::string& title, Origin origin, Clock clock) && {
  if (origin == Origin::Imported &&
      std::ranges::none_of(trace_.spans(), [](const Span& span) { return span.isCall() || span.onGpu(); }))
    throw InputError(say("It holds no CUDA calls and no GPU work"));
  // A runtime call and the driver call inside it share an id; the runtime call is the one that the user wrote.
  std::ranges::stable_sort(calls_, [&](const Link& a, const Link& b) {
    return a.id != b.id ? a.id < b.id : trace_.span(a.span).kind < trace_.span(b.span).kind;
  });
  for (const Link& work : work_) trace_.span(work.span).link = callOf(work.id);
  applyNotes();
  calls_ = work_ = {};

  TraceResult result;
  result.origin = origin;
  result.title = title;
  Variant& variant = result.variants.emplace_back();
  variant.key = title;
  variant.clock = clock;
  variant.trace = std::move(trace_).finish();
  variant.traced = spreadOf({static_cast<double>(variant.trace.end())});
  const int device = variant.trace.streams.empty() ? 0 : variant.trace.streams.front().device;
  if (gpus_.contains(device)) result.gpu = gpus_[device];
  return result;
}

}  // namespace wb
