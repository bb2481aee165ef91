#pragma once

#include <string>

#include "gpu/model/program_result.h"

namespace wb {

/// What `check` prints after the program's own output: nvcc's messages, the findings as a compiler prints errors, each
/// kernel's costliest lines, and a verdict. It is safe to send to a terminal.
std::string reportOf(const ProgramResult& result);

}  // namespace wb
