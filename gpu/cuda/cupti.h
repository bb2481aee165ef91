#pragma once

#include <functional>
#include <string>

#include "gpu/trace/trace.h"

namespace wb {

/// One CUPTI activity record, reduced to what a trace needs. Times are on hostNow()'s clock.
struct Activity {
  enum class Type : std::uint8_t {
    Span,        ///< A call or GPU work; see `kind`.
    RangeStart,  ///< NVTX. `correlation` pairs a start with its end.
    RangeEnd,
    StreamInfo,   ///< `amount` is a StreamKind.
    EventRecord,  ///< The call `correlation` recorded event `amount` in `stream`.
    SyncTarget,   ///< The call `correlation` waited on `stream` or event `amount`.
    DeviceInfo,   ///< `amount` is the number of SMs.
    Dropped,      ///< `amount` records were lost.
  };

  Nanoseconds start = 0;
  Nanoseconds end = 0;
  std::uint64_t amount = 0;
  std::uint32_t correlation = 0;
  std::uint32_t thread = 0;
  std::uint32_t stream = kNone;
  std::uint16_t device = 0;
  Type type = Type::Span;
  SpanKind kind = SpanKind::RuntimeCall;
  std::uint8_t flags = 0;
};

/// CUPTI, loaded at run time so that its absence costs only this clock. A process has one.
class Cupti {
 public:
  /// Called on a thread of CUPTI's, or in flush(). The name lives as long as the call.
  using Sink = std::function<void(const Activity&, const char* name)>;
  enum class Scope : std::uint8_t {
    Experiment,  ///< Kernels, copies, memsets and runtime calls.
    Program,     ///< Also driver calls, NVTX, streams, events and devices.
  };

  /// Throws RunError when the library is missing or another tool holds it. `afterBatch` follows each run of records.
  static void open(Sink sink, std::function<void()> afterBatch = {});
  static void enable(Scope scope);
  static void disable(Scope scope);
  /// Hands NVTX's initialisation on to CUPTI.
  static int adoptNvtx(void* exportTable);
  /// Delivers finished records; `forced` also those of work that never finished.
  static void flush(bool forced = false);
};

}  // namespace wb
