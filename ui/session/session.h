#pragma once

#include "gpu/runner/client.h"
#include "gpu/scenario/profile.h"
#include "gpu/source/recordings.h"
#include "ui/figure/scene.h"
#include "ui/session/worker.h"

namespace wb {

/// What is on show and where the next result comes from. Widgets change it and redraw from it; it knows none of them.
class Session : public QObject {
  Q_OBJECT

 public:
  enum class Subject : std::uint8_t { Experiment, Scenario, File };
  enum class Link : std::uint8_t { Offline, Connecting, Ready };

  Session();

  /// Without a GPU the settings snap to a recording, keeping the parameter `held` if they can.
  /// A bad expression is reported through inputChecked(), and changes nothing.
  void showExperiment(const Experiment& experiment, const Settings& settings, const std::string& held = {});
  /// With the settings that it had when it was last on show.
  void showExperiment(const Experiment& experiment) { showExperiment(experiment, remembered_[experiment.id]); }
  void showScenario(const std::string& text);
  /// A saved or imported result, already presented.
  void showFile(std::shared_ptr<Exhibit> exhibit);
  void sweepOver(const Parameter& parameter);
  /// Measures what is on show, after trying to reach the GPU again if need be.
  void run();
  void cancel();
  /// `prepared` is the result on show with that baseline, where making it took too long for this thread.
  void setBaseline(ResultPtr baseline, std::shared_ptr<Exhibit> prepared = {});
  /// Presents the result anew, as after a change of language.
  void refresh();

  void connectTo(const RunnerAddress& address);
  void preferRecordings(bool prefer);
  void setClock(std::optional<Clock> clock);
  void setProfile(const GpuProfile& profile);

  [[nodiscard]] Subject subject() const { return subject_; }
  /// Null unless the subject is an experiment.
  [[nodiscard]] const Experiment* experiment() const { return subject_ == Subject::Experiment ? experiment_ : nullptr; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const std::string& scenario() const { return scenario_; }
  [[nodiscard]] const std::shared_ptr<Exhibit>& exhibit() const { return exhibit_; }
  [[nodiscard]] ResultPtr result() const { return exhibit_ ? exhibit_->presentation.results.front() : nullptr; }
  [[nodiscard]] const ResultPtr& baseline() const { return baseline_; }
  [[nodiscard]] Link link() const { return link_; }
  [[nodiscard]] bool live() const { return link_ == Link::Ready && !preferRecordings_; }
  [[nodiscard]] bool prefersRecordings() const { return preferRecordings_; }
  [[nodiscard]] bool busy() const { return gpuWorker_.busy() && measuring_; }
  [[nodiscard]] const std::vector<std::string>& gpus() const { return gpus_; }
  /// Why the link is offline.
  [[nodiscard]] const QString& problem() const { return problem_; }
  [[nodiscard]] const RunnerAddress& address() const { return address_; }
  [[nodiscard]] std::optional<Clock> clock() const { return clock_; }
  [[nodiscard]] const GpuProfile& profile() const { return profile_; }
  Recordings& recordings() { return recordings_; }

 signals:
  /// Another experiment, scenario, file or profile, or settings that moved.
  void subjectChanged();
  /// `refinement` is a newer result of the same subject, for which the view should stay as it is.
  void exhibitChanged(bool refinement);
  void statusChanged();
  void progressed(double fraction);
  void notice(const QString& message);
  /// The verdict on a typed expression or scenario; an empty message when it is sound.
  void inputChecked(const QString& message, int line, int column);

 private:
  using Measurement = std::function<ResultPtr(RunnerClient&, const Monitor&, const RunnerClient::FirstPass&)>;

  void display(const ResultPtr& result, bool refinement);
  void displayRecording();
  void measure(Measurement measurement);
  void reconnect(bool announceFailure, bool thenRun);
  void goOffline(const QString& problem, bool announce);
  void reject(const InputError& error);

  Subject subject_ = Subject::File;
  const Experiment* experiment_ = nullptr;
  Settings settings_;
  std::map<std::string, Settings> remembered_;
  std::string scenario_;
  std::shared_ptr<Exhibit> exhibit_;
  bool showsFile_ = false;  ///< An opened result must not be replaced just because a GPU has been found.
  ResultPtr baseline_;
  Recordings recordings_;
  GpuProfile profile_;

  RunnerAddress address_;
  Link link_ = Link::Offline;
  bool measuring_ = false;  ///< Whether the worker's job is a run, rather than a connection.
  bool preferRecordings_ = false;
  std::optional<Clock> clock_;
  std::vector<std::string> gpus_;
  QString problem_;
  std::shared_ptr<RunnerClient> runner_;  ///< Used only on gpuWorker_'s thread.
  Worker gpuWorker_, predictionWorker_;
};

}  // namespace wb
