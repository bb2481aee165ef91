#pragma once

#include "gpu/model/trace.h"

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

}  // namespace wb
