#pragma once

#include "gpu/present/presentation.h"

namespace wb {

void present(const ScenarioResult& result, Presentation& presentation);
void present(const TraceResult& result, Presentation& presentation);

}  // namespace wb
