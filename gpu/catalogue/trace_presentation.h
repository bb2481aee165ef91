#pragma once

#include "gpu/catalogue/presentation.h"

namespace wb {

/// Presents what is no experiment: a scenario, a traced program or an import.
void presentTrace(const Result& result, Presentation& presentation);

}  // namespace wb
