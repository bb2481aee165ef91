#pragma once

#include "gpu/base/monitor.h"
#include "gpu/model/timed_result.h"
#include "gpu/platform/process.h"

namespace wb {

struct TracedRun {
  TraceResult result;
  Exit exit;
};

/// The program and those of its arguments that are files.
std::vector<InputGuard> guardInputsOf(const std::vector<std::string>& arguments);
/// Runs an unmodified program with this process's standard streams, and records its CUDA activity and that of its
/// children. Cancelling ends them all, and keeps what was recorded.
TracedRun traceProgram(const std::vector<std::string>& arguments, bool withSystemCalls, const Monitor& monitor);

}  // namespace wb
