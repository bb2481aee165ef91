#pragma once

#include "gpu/catalogue/experiment.h"
#include "gpu/trace/archive.h"

namespace wb {

/// Results that were measured earlier: those of an opened file, and otherwise the ones that ship with Warpboard.
class Recordings {
 public:
  /// For each experiment in `archive`, its results replace the shipped ones.
  void prefer(const Archive& archive);
  /// Changes whenever prefer() is called.
  [[nodiscard]] size_t generation() const { return generation_; }
  /// Null when these settings were not recorded.
  ResultPtr find(const Experiment& experiment, const Settings& settings);
  /// Throws InputError, listing the recorded values.
  ResultPtr require(const Experiment& experiment, const Settings& settings);
  /// The recorded values of a parameter, in the order of its control.
  std::vector<std::string> values(const Experiment& experiment, const Parameter& parameter);
  /// The recorded settings closest to `wanted`, keeping the parameter `held` where that is possible.
  Settings nearest(const Experiment& experiment, const Settings& wanted, const std::string& held = {});

 private:
  const Archive& archiveOf(const Experiment& experiment);

  std::map<std::string, Archive> archives_;
  size_t generation_ = 0;
};

/// What can be said of a typed expression without running it.
ResultPtr unmeasured(const Experiment& experiment, const Settings& settings);

}  // namespace wb
