#pragma once

#include <map>
#include <memory>

#include "gpu/base/spread.h"
#include "gpu/trace/trace.h"

namespace wb {

// Files hold the numbers of these enums: add at the end, never reorder.

enum class Origin : std::uint8_t { Live, Recorded, Predicted, Imported };

/// What gave the GPU spans their times.
enum class Clock : std::uint8_t {
  Activity,  ///< CUPTI activity records.
  Events,    ///< A CUDA event on each side of each piece of work.
  Stamps,    ///< The kernels read %globaltimer themselves.
  HostOnly,  ///< Calls only.
  Model,     ///< The predictor.
  Foreign,   ///< Another profiler.
};

/// Parameter values by name, in the spelling that the command line takes.
using Settings = std::map<std::string, std::string>;
using Series = std::map<std::string, std::vector<double>>;

struct Gpu {
  std::string name;
  std::string driver;
  int multiprocessors = 0;  ///< 0 is unknown.
  int queues = 0;           ///< Hardware work queues of the process; 0 is unknown.

  bool operator==(const Gpu&) const = default;
};

/// One way of doing an experiment's work. Times are in nanoseconds.
struct Variant {
  std::string key;
  Clock clock = Clock::Activity;
  Trace trace;      ///< The traced repeat of median length.
  Spread untraced;  ///< From the first call until the host is done and the device idle, with nothing recording.
  Spread traced;    ///< The same while recording.
  Spread gpu;       ///< From the first GPU span's start to the last one's end.

  bool operator==(const Variant&) const = default;
};

/// Everything that one run, prediction or import found. It holds no host or user name.
struct Result {
  Origin origin = Origin::Live;
  std::string experiment;  ///< Empty for a scenario or a program's trace.
  std::string title;       ///< Of what is not an experiment.
  Settings settings;
  std::string sweep;  ///< The parameter that `series` runs through; empty for one run.
  Gpu gpu;
  std::string date;
  std::string code;          ///< The code that ran, or the scenario.
  std::string fingerprint;   ///< Of the experiment's code and parameters.
  bool preliminary = false;  ///< A first picture; repeats and checks are still running.
  std::vector<Variant> variants;
  Series series;
  std::map<std::string, std::string> texts;
  std::vector<std::string> checks;    ///< Checks of the output. A failed one fails the run, so all of these passed.
  std::vector<std::string> warnings;  ///< Lost records, a clock that was unavailable, and the like.

  [[nodiscard]] const Variant* findVariant(std::string_view key) const;
  // These throw InputError when the result lacks the item, as a damaged file might.
  [[nodiscard]] const Variant& variant(std::string_view key) const;
  [[nodiscard]] const std::vector<double>& values(const std::string& key, size_t atLeast = 1) const;
  [[nodiscard]] double median(const std::string& key) const { return spreadOf(values(key)).median; }
  [[nodiscard]] const std::string& text(const std::string& key) const;
  [[nodiscard]] const std::string& setting(const std::string& name) const;
  [[nodiscard]] double number(const std::string& settingName) const;
  bool operator==(const Result&) const = default;
};

using ResultPtr = std::shared_ptr<const Result>;

/// "live", "recorded", "predicted" or "imported".
const char* keyOf(Origin origin);
/// Where a picture came from, for its caption: "Recorded · NVIDIA H200 · driver 580.159 · 2027-01-31 · …".
std::string provenanceOf(const Result& result);
std::string nameOf(Clock clock);

}  // namespace wb
