#pragma once

#include "app/cli/command_line.h"

namespace wb {

/// export and gallery, which draw and so need Qt, but no display.
void addDrawingCommands(CommandLine& commandLine);

}  // namespace wb
