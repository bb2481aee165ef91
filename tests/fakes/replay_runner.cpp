#include <unistd.h>

#include <csignal>
#include <thread>

#include "gpu/engine/runner_service.h"
#include "gpu/predictor/predictor.h"
#include "tests/support/support.h"

namespace wb::test {
namespace {

using namespace std::chrono_literals;

std::string pendingFault() {
  const std::string path = environmentVariable(ReplayScript::kVariable);
  return !path.empty() && pathExists(path) ? readFile(path, kKiB) : "";
}

class ReplayBackend : public Backend {
 public:
  Greeting greet() override {
    if (pendingFault() == "no-gpu") return {.version = {}, .gpus = {}, .problem = "The NVIDIA driver sees no GPU"};
    return {.version = {}, .gpus = {"Replay GPU", "Second replay GPU"}};
  }
  void warmUp() override {}

  ExperimentResult measure(const ExperimentRequest& request, bool /*timesItsStart*/, const Monitor& monitor) override {
    if (!request.firstPass) misbehave(monitor);
    monitor.advance(0.5);
    const Experiment& experiment = experimentNamed(request.experiment);
    ExperimentResult result =
        *recordings_.find(experiment, recordings_.nearest(experiment, request.settings))->as<ExperimentResult>();
    result.settings = request.settings;
    result.preliminary = request.firstPass;
    return asLive(result);
  }

  ScenarioResult measure(const ScenarioRequest& request, const Monitor& monitor) override {
    misbehave(monitor);
    monitor.advance(0.5);
    ScenarioResult result = predict(request.text, GpuProfile::load("h200"));
    result.variants[0].key = ScenarioResult::kMeasured;
    result.variants[0].clock = Clock::Activity;
    return asLive(result);
  }

 private:
  template <typename Kind>
  static Kind asLive(Kind result) {
    result.origin = Origin::Live;
    result.gpu.name = "Replay GPU";
    return result;
  }

  void misbehave(const Monitor& monitor) {
    const std::string fault = pendingFault();
    if (fault.empty()) return;
    writeAtomically(environmentVariable(ReplayScript::kVariable), fault == "vanish" ? "no-gpu" : "");

    if (fault == "die" || fault == "vanish") std::raise(SIGKILL);
    if (fault == "hang") std::raise(SIGSTOP);
    if (fault == "garbage") static_cast<void>(protocol_.writeAll("Segmentation fault (core dumped)\n"));
    if (fault == "fail") throw RunError("out of memory (cudaErrorMemoryAllocation)");
    if (fault == "fatal") throw FatalError("an illegal memory access was encountered (cudaErrorIllegalAddress)");
    // A slow run heeds a cancel; a stuck one is like a kernel, which cannot.
    for (int step = 0; step < 3000; ++step) {
      if (fault == "slow" || step == 0) monitor.advance(step / 3000.0);
      std::this_thread::sleep_for(10ms);
    }
  }

  Recordings recordings_;
  Descriptor protocol_{::dup(STDOUT_FILENO)};  ///< Taken before the server redirects standard output.
};

}  // namespace
}  // namespace wb::test

int main() {
  wb::test::ReplayBackend backend;
  wb::RunnerService service(backend, 0, wb::RunnerStart::Cold);
  wb::serve(service);
}
