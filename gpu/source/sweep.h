#pragma once

#include "gpu/base/monitor.h"
#include "gpu/catalogue/experiment.h"

namespace wb {

using ResultSource = std::function<ResultPtr(const Settings&, const Monitor&)>;

/// Runs a number parameter through `values`, and keeps each variant's total time at each of them.
ResultPtr sweep(const Parameter& parameter, const std::vector<std::string>& values, Settings settings,
                const ResultSource& source, const Monitor& monitor);
void presentSweep(const Experiment& experiment, const Result& result, Presentation& presentation);

}  // namespace wb
