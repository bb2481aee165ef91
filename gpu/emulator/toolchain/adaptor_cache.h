#pragma once

#include <string>
#include <string_view>

#include "gpu/emulator/toolchain/toolkit.h"

namespace wb {
/// The adaptor's files as they were when Warpboard was built.
std::string_view adaptorFile(std::string_view path);
}  // namespace wb

namespace wb::emulator {

/// The path of the adaptor's object file for this toolkit. It is compiled once and kept in the user's cache folder, or
/// in `scratch` when there is no folder that only this user can write. Throws RunError.
std::string compiledAdaptor(const Recipe& recipe, const std::string& scratch, ToolRunner& tools);

}  // namespace wb::emulator
