#include "app/cli/subject_options.h"

#include <filesystem>

#include "app/cli/console.h"
#include "gpu/engine/examples.h"

namespace wb {

void RunnerOptions::addTo(Subcommand& command) {
  addSshTo(command.option("--device", address.gpu, "Which GPU, from 0"));
}

void RunnerOptions::addSshTo(Subcommand& command) {
  command.option("--ssh", address.sshDestination, "Run on this ssh destination")
      .option("--remote-runner", address.remoteProgram, "The runner's path on the remote machine")
      .needs("--ssh");
}

void RunnerOptions::applyTo(Engine& engine) const {
  if (address.gpu < 0) throw InputError(say("--device counts GPUs from 0"));
  engine.setAddress(address);
}

OpenedFile openNamed(const std::string& name) {
  OpenedFile file;
  file.lesson = shippedLesson(name);
  file.result = exampleNamed(name);
  if (file.lesson || file.result) return file;
  if (!pathExists(name) && name.find_first_of("./") == std::string::npos) experimentNamed(name);
  file = watched(say("Opening"), [&](const Monitor& monitor) { return openFile(name, monitor); });
  if (file.program) throw uncheckedProgram(name);
  if (file.lesson) file.lesson->images = {std::filesystem::absolute(name).parent_path(), file.recordings.images};
  return file;
}

void SubjectOptions::addTo(Subcommand& command, const std::string& defaultSource) {
  command_ = command;
  source_ = defaultSource;
  command.option("SUBJECT", name_, "An experiment's id, or a file")
      .required()
      .option("--set", assignments_,
              "NAME=VALUE: a parameter, a scenario's GPU profile, or what a program's picture shows")
      .option("--source", source_, "auto is live where a GPU works, and otherwise recorded or predicted",
              {"auto", "live", "recorded"})
      .option("--clock", clock_, "What times the GPU's work in a live run", {"activity", "events", "stamps"})
      .option("--sweep", sweep_, "Run this parameter of an experiment through its positions")
      .option("--gpu", profile_,
              fmt::format("The GPU profile for a scenario: {}, or a file from calibrate", shippedProfileIds()));
  runner_.addTo(command);
}

void SubjectOptions::open() {
  if (command_->given("--gpu")) profileGuard_ = guardInput(profile_);
  runner_.applyTo(engine_);
  if (findExperiment(name_) != nullptr) return command_->refuse({"--gpu"}, say("an experiment"));
  if (isCatalogue()) return requireOffline(say("the catalogue"));
  file_ = openNamed(name_);
  engine_.recordings().prefer(file_.recordings, file_.guard);
  if (file_.scenario) return command_->refuse({"--sweep"}, say("a scenario"));
  const std::string what = file_.lesson ? say("a lesson") : say("a saved result");
  command_->refuse({"--sweep"}, what);
  requireOffline(what);
}

void SubjectOptions::requireOffline(const std::string& what) const {
  command_->refuse({"--clock", "--device", "--ssh"}, what);
  if (source_ == "live") throw InputError(say("{} does not apply to {}", "--source live", what));
}

GpuProfile SubjectOptions::profile() const {
  GpuProfile profile = GpuProfile::load(profile_);
  for (const std::string& assignment : assignments_) {
    const auto [key, value] = splitSetting(assignment);
    profile.change(key, value);
  }
  return profile;
}

std::optional<ProgramFocus> SubjectOptions::takeFocus() {
  focused_ = file_.result && file_.result->as<ProgramResult>() != nullptr;
  if (!focused_) return std::nullopt;
  ProgramFocus focus;
  for (const std::string& assignment : assignments_) {
    const auto [key, value] = splitSetting(assignment);
    focus.set(key, value);
  }
  return focus;
}

std::vector<const Experiment*> SubjectOptions::recordedExperiments() const {
  std::vector<const Experiment*> recorded;
  for (const Experiment& experiment : catalogue()) {
    if (std::ranges::count(file_.recordings.entries, experiment.id, &Archive::Entry::experiment) > 0)
      recorded.push_back(&experiment);
  }
  return recorded;
}

Subject SubjectOptions::subject() const {
  if (isCatalogue()) throw InputError(say("The catalogue can only be exported, as a .html page"));
  if (const Experiment* experiment = findExperiment(name_)) {
    Settings given;
    for (const std::string& assignment : assignments_) {
      const auto [key, value] = splitSetting(assignment);
      given[key] = value;
    }
    ExperimentSubject run{experiment, experiment->settings(given)};
    if (sweep_.empty()) return run;
    const Parameter& swept = experiment->parameter(sweep_);
    if (given.contains(swept.name)) throw InputError(say("{} cannot be both set and swept", swept.name));
    return SweepSubject{run, &swept};
  }
  if (file_.scenario) return ScenarioSubject{*file_.scenario, profile(), fileNameOf(name_)};
  if (!file_.result) throw InputError(say("{} is a lesson, which can be recorded or exported", name_));
  if (!focused_) command_->refuse({"--set"}, say("a saved result"));
  command_->refuse({"--gpu"}, say("a saved result"));
  return SavedSubject{file_.result, file_.guard};
}

RunOptions SubjectOptions::runOptions() const {
  // Asking for a clock or a particular GPU is asking for a live run.
  const bool insists =
      source_ == "live" || !clock_.empty() || command_->given("--device") || !runner_.address.sshDestination.empty();
  if (insists && source_ == "recorded") throw InputError(say("--clock, --device and --ssh need --source live"));
  RunOptions options;
  options.preference = insists ? Preference::Live : source_ == "auto" ? Preference::Auto : Preference::Offline;
  if (!clock_.empty())
    options.clock = clock_ == "events" ? Clock::Events : clock_ == "stamps" ? Clock::Stamps : Clock::Activity;
  options.onFallback = [](const std::string& reason) { tell(say("Not running live: {}", reason)); };
  return options;
}

ResultPtr SubjectOptions::result() {
  const Subject chosen = subject();
  const RunOptions options = runOptions();
  try {
    return watched(say("Running"), [&](const Monitor& monitor) { return engine_.resultOf(chosen, options, monitor); });
  } catch (const InputError& error) {
    if (!file_.scenario) throw;
    throw InputError(fmt::format("{}: {}", name_, error.what()), error.place());
  }
}

}  // namespace wb
