#pragma once

#include "gpu/model/experiment_result.h"
#include "gpu/present/presentation.h"

namespace wb {

// These throw InputError for a result that does not fit its experiment, as one from a damaged file might not.
void present(const ExperimentResult& result, Presentation& presentation);
void present(const SweepResult& result, Presentation& presentation);

}  // namespace wb
