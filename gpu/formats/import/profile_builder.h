#pragma once

#include "gpu/model/timed_result.h"
#include "gpu/model/trace_builder.h"

namespace wb {

/// Joins what a profiler reports separately, by correlation id: calls, their GPU work, and what waits waited on.
/// Ids repeat between processes, so each comes with the process's number from TraceBuilder::process().
class ProfileBuilder {
 public:
  struct Id {
    int process = 0;
    std::int64_t correlation = -1;  ///< Negative for none.
    auto operator<=>(const Id&) const = default;
  };

  TraceBuilder& trace() { return trace_; }
  /// Version suffixes such as _v7000 are dropped from the name.
  void addCall(Id id, const Span& span, std::string_view name);
  /// The name counts only for kernels, and may be mangled.
  void addWork(Id id, Span span, std::string_view name);
  void addRange(Span span, std::string_view name);
  /// The call `id` recorded `event` in the stream with the source's number `stream`. Negative means unknown.
  void noteRecord(Id id, std::int64_t stream, std::int64_t event) { notes_.push_back({id, stream, event, -1}); }
  /// The call `id` made `stream`, or the host, wait for `event` or for the call `record`.
  void noteWait(Id id, std::int64_t stream, std::int64_t event, std::int64_t record = -1) {
    notes_.push_back({id, stream, event, record});
  }
  void noteStreamKind(int process, std::int64_t stream, StreamKind kind) { kinds_[{process, stream}] = kind; }
  void noteGpu(int device, const Gpu& gpu) { gpus_[device] = gpu; }

  /// Throws InputError when there is no CUDA activity at all.
  TraceResult finish(const std::string& title, Origin origin, Clock clock) &&;

 private:
  struct Link {
    Id id;
    std::uint32_t span;
  };
  struct Note {
    Id id;
    std::int64_t stream, event, record;
  };
  [[nodiscard]] std::uint32_t callOf(Id id) const;
  void applyNotes();

  TraceBuilder trace_;
  std::vector<Link> calls_, work_;
  std::vector<Note> notes_;
  std::map<std::pair<int, std::int64_t>, StreamKind> kinds_;
  std::map<int, Gpu> gpus_;
  std::map<std::string, std::uint32_t, std::less<>> mangledNames_;
};

}  // namespace wb
