#pragma once

#include <map>

#include "gpu/model/timed_result.h"

namespace wb {

/// Parameter values by name, in the spelling that the command line takes.
using Settings = std::map<std::string, std::string>;
using Series = std::map<std::string, std::vector<double>>;

/// The series that says, for each traced repeat of a variant, for how many nanoseconds the GPU had work running.
inline std::string busySeriesOf(std::string_view variant) { return std::string(variant) + ".busy"; }

/// One run of an experiment. With no variants, it is what can be said of a typed expression without running it.
struct ExperimentResult : TimedResult {
  std::string experiment;
  Settings settings;
  std::string fingerprint;   ///< Of the experiment's code and parameters.
  bool preliminary = false;  ///< A first picture; repeats and checks are still running.
  Series series;
  std::map<std::string, std::string> texts;
  std::vector<std::string> checks;  ///< Checks of the output. A failed one fails the run, so all of these passed.

  // These throw InputError when the result lacks the item, as a damaged file might.
  [[nodiscard]] const std::vector<double>& values(const std::string& key, size_t atLeast = 1) const;
  [[nodiscard]] double median(const std::string& key) const { return spreadOf(values(key)).median; }
  [[nodiscard]] const std::string& text(const std::string& key) const;
  [[nodiscard]] const std::string& setting(const std::string& name) const;
  [[nodiscard]] double number(const std::string& settingName) const;

  /// Adds what another process measured of the same run.
  void append(ExperimentResult part);
  bool operator==(const ExperimentResult&) const = default;
};

/// An experiment's total times at each position of one parameter.
struct SweepResult : Provenance {
  struct Point {
    double x = 0;     ///< In the parameter's unit.
    double time = 0;  ///< Nanoseconds.

    bool operator==(const Point&) const = default;
  };

  std::string experiment;
  Settings settings;  ///< Of the other parameters.
  std::string parameter;
  std::string code;
  std::map<std::string, std::vector<Point>> curves;  ///< By variant.
  std::vector<std::string> checks;

  bool operator==(const SweepResult&) const = default;
};

}  // namespace wb
