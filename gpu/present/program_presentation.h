#pragma once

#include "gpu/model/program_result.h"
#include "gpu/present/presentation.h"

namespace wb {

/// Its pictures are "findings", and where it ran "lines", "access", "kernels" and "timeline". Findings come first if
/// there are any.
void present(const ProgramResult& result, Presentation& presentation);

}  // namespace wb
