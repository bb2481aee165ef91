#pragma once

#include "app/cli/command_line.h"
#include "gpu/lesson/staging.h"
#include "gpu/source/open.h"

namespace wb {

/// The options that say which GPU to use.
struct RunnerOptions {
  RunnerAddress address;

  void addTo(Subcommand& command);
};

/// What a command is about, and where its result is to come from: an experiment, a lesson or a file.
class Subject {
 public:
  /// `defaultSource` is auto, live or recorded.
  void addTo(Subcommand& command, const std::string& defaultSource);
  /// Null unless the subject is a lesson. Its file's recordings, if any, take precedence from then on.
  const Lesson* lesson();
  /// Runs, replays, predicts or opens the subject, and says on standard error when that is not what was preferred.
  ResultPtr result();
  /// With the baseline, if one was named.
  Presentation presentation();
  /// The defaults, changed by --set.
  [[nodiscard]] Settings settings(const Experiment& experiment) const;
  Recordings& recordings() { return recordings_; }
  /// The chosen profile, with the changes of --set.
  [[nodiscard]] GpuProfile profile() const;

  std::string name;

 private:
  const Document& document();
  /// Null when results are to come from elsewhere.
  RunnerClient* liveRunner();
  ResultPtr resultOf(const Experiment& experiment);
  ResultPtr resultOfScenario(const std::string& text);
  [[nodiscard]] std::optional<Clock> clock() const;

  std::vector<std::string> assignments_;
  std::string source_, clock_, sweep_, baseline_;
  std::string profile_ = "h200";
  RunnerOptions runnerOptions_;
  std::optional<RunnerClient> runner_;
  std::optional<Document> document_;
  Recordings recordings_;
};

}  // namespace wb
