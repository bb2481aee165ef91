#pragma once

#include <string>
#include <string_view>

#include "gpu/base/monitor.h"
#include "gpu/model/program_result.h"

namespace wb {

/// All of a program's result, its provenance included, as one Zstandard frame.
std::string encodeProgram(const ProgramResult& result);
/// Throws InputError unless the bytes are a whole result whose indices, enums and counts are all in range.
ProgramResult decodeProgram(std::string_view bytes, const Monitor& monitor = {});

}  // namespace wb
