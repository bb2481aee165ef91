#include "tests/support/support.h"

#include <fstream>

namespace wb::test {

std::string sourcePath(const std::string& relative) { return WARPBOARD_SOURCE "/" + relative; }

std::string sharedPath(const std::string& relative) {
  const std::string path = sourcePath("../shared/" + relative);
  return pathExists(path) ? path : "";
}

std::string nvccPath() { return pathExists(WARPBOARD_NVCC) ? WARPBOARD_NVCC : ""; }

Outcome execute(const Command& command) {
  using namespace std::chrono_literals;
  ChildProcess process(command, ChildProcess::Streams::Piped);
  Outcome outcome;
  process.closeInput();
  while (process.exchange(outcome.out, outcome.errors, 100ms)) {
  }
  outcome.status = process.wait(600s).value_or(Exit{-1}).status;
  return outcome;
}

Outcome warpboard(std::vector<std::string> arguments, Environment environment) {
  arguments.insert(arguments.begin(), installedPath("bin/warpboard"));
  environment.insert({{"DISPLAY", ""},
                      {"WAYLAND_DISPLAY", ""},
                      {"QT_QPA_PLATFORM", ""},
                      {"CUDA_VISIBLE_DEVICES", ""},
                      {"LC_ALL", "C.UTF-8"},
                      {"LANGUAGE", ""}});
  return execute({arguments, environment});
}

ResultPtr recorded(const std::string& experiment, const Settings& settings) {
  static Recordings recordings;
  return recordings.require(experimentNamed(experiment), experimentNamed(experiment).settings(settings));
}

RunnerClient* liveRunner() {
  static RunnerClient runner({{installedPath("bin/warpboard-runner"), "serve", "--warm"}}, version());
  return refusal<RunError>([] { runner.connectToGpu({}); }).empty() ? &runner : nullptr;
}

bool processExists(int id) {
  std::ifstream status(fmt::format("/proc/{}/stat", id));
  std::string line;
  return std::getline(status, line) && line.find(") Z ") == std::string::npos;
}

}  // namespace wb::test
