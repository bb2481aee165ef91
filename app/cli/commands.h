#pragma once

#include "app/cli/command_line.h"

namespace wb {
inline void addCommonCommands(CommandLine&) {}
}  // namespace wb
