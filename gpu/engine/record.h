#pragma once

#include "gpu/experiments/experiment.h"
#include "gpu/formats/archive.h"
#include "gpu/protocol/client.h"

namespace wb {

struct RecordingPlan {
  struct Item {
    const Experiment* experiment;
    Settings settings;
    bool featured;  ///< A default or a lesson's step, where the effect is expected to appear.

    bool operator==(const Item&) const = default;
  };
  std::vector<Item> items;
  std::string lesson;

  /// The item with these settings, which is added if it is new.
  Item& include(const Experiment& experiment, const Settings& settings);
  /// Adds every control position of an experiment, and features `shown`.
  void add(const Experiment& experiment, const Settings& shown);
};

struct RecordingOutcome {
  Archive archive;
  std::vector<std::string> report;  ///< A line for each featured item and each failure.
  int failures = 0;

  [[nodiscard]] std::string savedTo(const std::string& file) const;
};

/// A position that fails is reported, and the rest go on. If the GPU is lost, what finished is kept.
/// Throws when the runner cannot be reached at all.
RecordingOutcome record(const RecordingPlan& plan, RunnerClient& runner, const Monitor& monitor);

}  // namespace wb
