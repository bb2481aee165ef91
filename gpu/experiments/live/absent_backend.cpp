// The runner of a build that found no CUDA toolkit.
#include "gpu/base/text.h"
#include "gpu/experiments/live/backend.h"

namespace wb {
namespace {

constexpr const char* kProblem = phrase(
    "This build has no CUDA. For live runs, install the CUDA toolkit (12 or later) and build again, or use a GPU "
    "through ssh");

class AbsentBackend : public Backend {
 public:
  Greeting greet() override { return {.version = {}, .gpus = {}, .problem = kProblem}; }
  void warmUp() override {}
  ExperimentResult measure(const ExperimentRequest& /*request*/, bool /*timesItsStart*/,
                           const Monitor& /*monitor*/) override {
    throw RunError(kProblem);
  }
  ScenarioResult measure(const ScenarioRequest& /*request*/, const Monitor& /*monitor*/) override {
    throw RunError(kProblem);
  }
};

}  // namespace

std::unique_ptr<Backend> makeCudaBackend(int /*gpu*/) { return std::make_unique<AbsentBackend>(); }

}  // namespace wb
