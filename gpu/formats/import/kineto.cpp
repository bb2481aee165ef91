#include "gpu/formats/import/kineto.h"

#include <charconv>

namespace wb {
namespace {

/// The 7 of "7" or "stream 7".
std::int64_t trailingNumber(std::string_view text) {
  text.remove_prefix(text.find_last_not_of("0123456789") + 1);
  std::int64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

SpanKind directionOf(std::string_view name) {
  if (contains(name, "HtoD") || contains(name, "HtoA") || contains(name, "HostToDevice")) return SpanKind::Upload;
  if (contains(name, "DtoH") || contains(name, "AtoH") || contains(name, "DeviceToHost")) return SpanKind::Download;
  return SpanKind::DeviceCopy;
}

}  // namespace

void KinetoEvents::add(const ChromeEvent& event) {
  const std::string_view category = event.category;
  const auto spanOf = [&](SpanKind kind) {
    return Span{.start = event.start, .end = event.start + event.duration, .kind = kind};
  };
  const auto onHost = [&](SpanKind kind) {
    Span span = spanOf(kind);
    span.thread = threadOf(event);
    return span;
  };
  if (category == "cpu_op" || category == "user_annotation" || category == "Operator") {
    profile_.addRange(onHost(SpanKind::Range), event.name);
  } else if (category == "cuda_runtime" || category == "Runtime") {
    profile_.addCall({0, event.correlation}, onHost(SpanKind::RuntimeCall), event.name);
  } else if (category == "cuda_driver") {
    profile_.addCall({0, event.correlation}, onHost(SpanKind::DriverCall), event.name);
  } else if (category == "kernel" || category == "Kernel") {
    addWork(event, spanOf(SpanKind::Kernel));
  } else if (category == "gpu_memcpy" || category == "Memcpy") {
    addWork(event, spanOf(directionOf(event.name)));
  } else if (category == "gpu_memset" || category == "Memset") {
    addWork(event, spanOf(SpanKind::Memset));
  } else if (category == "cuda_sync") {
    // Drawn on the GPU's rows, but only a remark on a call.
    profile_.noteWait({0, event.correlation}, event.stream, -1, event.awaitedRecord);
    if (event.awaitedRecord >= 0) profile_.noteRecord({0, event.awaitedRecord}, event.awaitedStream, -1);
  }
}

void KinetoEvents::addWork(const ChromeEvent& event, Span span) {
  span.amount = static_cast<std::uint64_t>(std::max<std::int64_t>(0, event.amount));
  span.stream =
      profile_.trace().stream(0, static_cast<int>(event.device >= 0 ? event.device : trailingNumber(event.process)),
                              event.stream >= 0 ? event.stream : trailingNumber(event.thread));
  if (span.isCopy() && contains(event.name, "Pageable")) span.flags = Span::Pageable;
  profile_.addWork({0, event.correlation}, span, event.name);
}

std::uint32_t KinetoEvents::threadOf(const ChromeEvent& event) {
  return profile_.trace().thread(0, static_cast<std::int64_t>(std::hash<std::string_view>()(event.thread)));
}

}  // namespace wb
