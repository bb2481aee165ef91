#pragma once

#include "gpu/model/program_result.h"
#include "gpu/platform/files.h"

namespace wb {

/// What `check --json` prints, with a final newline.
void writeProgramJson(const ProgramResult& result, const ByteSink& write);
/// One row for each source line of each distinct launch.
void writeProgramCsv(const ProgramResult& result, const ByteSink& write);

}  // namespace wb
