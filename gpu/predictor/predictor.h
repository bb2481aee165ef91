#pragma once

#include "gpu/predictor/profile.h"
#include "gpu/predictor/scenario.h"

namespace wb {

/// How many runs a prediction rests on, unless the scenario is too long for so many.
constexpr int kSimulatedRuns = 27;

/// Simulates a scenario's text. The result has one variant, "predicted". Throws InputError for a mistake in the text.
ScenarioResult predict(const std::string& text, const GpuProfile& profile);
/// For a caller that has parsed `text` already.
ScenarioResult predict(const Scenario& scenario, const std::string& text, const GpuProfile& profile);

}  // namespace wb
