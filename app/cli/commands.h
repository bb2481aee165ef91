#pragma once

#include "app/cli/command_line.h"

namespace wb {

/// list, lessons and access.
void addCatalogueCommands(CommandLine& commandLine);
/// run, record, calibrate and trace.
void addMeasuringCommands(CommandLine& commandLine);
/// summary, explain and predict.
void addReadingCommands(CommandLine& commandLine);
void addCheckCommand(CommandLine& commandLine);

inline void addCommonCommands(CommandLine& commandLine) {
  addCatalogueCommands(commandLine);
  addMeasuringCommands(commandLine);
  addReadingCommands(commandLine);
  addCheckCommand(commandLine);
}

}  // namespace wb
