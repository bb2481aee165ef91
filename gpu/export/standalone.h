#pragma once

#include "gpu/catalogue/experiment.h"

// Single .cu files that need nothing but the CUDA toolkit.
namespace wb {

/// The very code that Warpboard runs, with a plain harness that prints its timings and checks.
std::string standaloneProgram(const Experiment& experiment, const Settings& settings);
/// A scenario as the CUDA calls that it stands for.
std::string standaloneProgram(const std::string& scenarioText);

}  // namespace wb
