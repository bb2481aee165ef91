#pragma once

#include "gpu/base/monitor.h"
#include "gpu/protocol/protocol.h"

namespace wb {

/// What measures on this process's GPU. All calls come from one thread. Measuring throws FatalError when the process
/// cannot use the GPU again.
class Backend {
 public:
  virtual ~Backend() = default;
  /// Leaves the version empty.
  virtual Greeting greet() = 0;
  /// Pays the one-time costs before the first click.
  virtual void warmUp() = 0;
  /// With `request.firstPass`, runs everything once and skips the checks. `timesItsStart` is for an experiment whose
  /// process exists to be new, and which therefore creates the context itself.
  virtual ExperimentResult measure(const ExperimentRequest& request, bool timesItsStart, const Monitor& monitor) = 0;
  virtual ScenarioResult measure(const ScenarioRequest& request, const Monitor& monitor) = 0;
};

std::unique_ptr<Backend> makeCudaBackend(int gpu);

}  // namespace wb
