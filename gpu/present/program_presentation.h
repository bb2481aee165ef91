#pragma once

#include "gpu/model/program_result.h"
#include "gpu/present/presentation.h"

namespace wb {

/// Its pictures are "findings", and where kernels ran "lines", "access" and "kernels". The most telling comes first.
void present(const ProgramResult& result, Presentation& presentation);

}  // namespace wb
