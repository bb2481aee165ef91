#pragma once

#include "gpu/base/spread.h"
#include "gpu/model/provenance.h"
#include "gpu/model/trace.h"

namespace wb {

/// What gave the GPU spans their times. Files hold the numbers: add at the end, never reorder.
enum class Clock : std::uint8_t {
  Activity,  ///< CUPTI activity records.
  Events,    ///< A CUDA event on each side of each piece of work.
  Stamps,    ///< The kernels read %globaltimer themselves.
  HostOnly,  ///< Calls only.
  Model,     ///< The predictor.
  Foreign,   ///< Another profiler.
};
/// Empty for the last two, which are none of Warpboard's clocks.
std::string nameOf(Clock clock);

/// One way of doing some work. Times are in nanoseconds.
struct Variant {
  std::string key;
  Clock clock = Clock::Activity;
  Trace trace;      ///< The traced repeat of median length.
  Spread untraced;  ///< From the first call until the host is done and the device idle, with nothing recording.
  Spread traced;    ///< The same while recording.
  Spread gpu;       ///< From the first GPU span's start to the last one's end.

  bool operator==(const Variant&) const = default;
};

/// A variant's total time: untraced where that was measured.
const Spread& totalOf(const Variant& variant);

/// What the kinds of result that have timelines share.
struct TimedResult : Provenance {
  std::string code;  ///< What the spans' line numbers refer to.
  std::vector<Variant> variants;

  [[nodiscard]] const Variant* findVariant(std::string_view key) const;
  /// Throws InputError when there is none, as in a damaged file.
  [[nodiscard]] const Variant& variant(std::string_view key) const;
  bool operator==(const TimedResult&) const = default;
};

/// A scenario's prediction, its measurement, or the one followed by the other. `code` is the scenario.
struct ScenarioResult : TimedResult {
  static constexpr const char* kPredicted = "predicted";
  static constexpr const char* kMeasured = "scenario";

  std::string title;
  std::string predictedFor;  ///< The profile of a prediction that stands beside a measurement.

  bool operator==(const ScenarioResult&) const = default;
};

/// What a program did, as traced here or by another profiler.
struct TraceResult : TimedResult {
  std::string title;

  bool operator==(const TraceResult&) const = default;
};

/// Throws the InputError for a result that lacks an item.
[[noreturn]] void failForLackOf(std::string_view key);

}  // namespace wb
