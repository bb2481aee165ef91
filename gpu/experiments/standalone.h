#pragma once

#include "gpu/experiments/experiment.h"

namespace wb {

/// The very code that Warpboard runs, with a plain harness that prints its timings and checks: one .cu file
/// that needs nothing but the toolkit.
std::string standaloneProgram(const Experiment& experiment, const Settings& settings);

}  // namespace wb
