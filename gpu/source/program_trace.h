#pragma once

#include "gpu/base/monitor.h"
#include "gpu/platform/process.h"
#include "gpu/trace/result.h"

namespace wb {

struct TracedRun {
  Result result;
  Exit exit;
};

/// Runs an unmodified program with this process's standard streams, and records its CUDA activity and that of its
/// children. Cancelling ends the program and keeps what was recorded.
TracedRun traceProgram(const std::vector<std::string>& arguments, bool withSystemCalls, const Monitor& monitor);

}  // namespace wb
