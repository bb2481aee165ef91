#pragma once

#include "gpu/base/monitor.h"
#include "gpu/predictor/profile.h"

namespace wb {

using ScenarioTimer = std::function<ScenarioResult(const std::string& scenario, const Monitor&)>;

/// Measures a profile by running small scenarios, each of which isolates one value. Takes a few seconds.
GpuProfile calibrate(const ScenarioTimer& measure, const Monitor& monitor);

}  // namespace wb
