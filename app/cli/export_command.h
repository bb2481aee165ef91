#pragma once

#include "app/cli/subject.h"
#include "gpu/export/data_export.h"

namespace wb {

struct ExportRequest {
  Subject subject;
  std::string output;
  std::string picture;
  std::string range;

  /// The part of the time axis that was asked for.
  [[nodiscard]] Interval interval() const;
};

/// `draw` handles what is no data format. Returns the subcommand, for the options that drawing adds.
Subcommand addExportCommand(CommandLine& commandLine, std::function<void(ExportRequest&)> draw);

}  // namespace wb
