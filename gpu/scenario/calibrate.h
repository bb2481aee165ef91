#pragma once

#include "gpu/runner/client.h"
#include "gpu/scenario/profile.h"

namespace wb {

/// Measures a profile by running small scenarios, each of which isolates one value. Takes a few seconds.
GpuProfile calibrate(RunnerClient& runner, const Monitor& monitor);

}  // namespace wb
