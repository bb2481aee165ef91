#pragma once

#include <functional>
#include <string>

#include "gpu/model/activity.h"

namespace wb {

/// CUPTI, loaded at run time so that its absence costs only this clock. A process has one.
class Cupti {
 public:
  /// Called on a thread of CUPTI's, or in flush(). The name lives as long as the call.
  using Sink = std::function<void(const Activity&, const char* name)>;
  enum class Scope : std::uint8_t {
    Experiment,  ///< Kernels, copies, memsets and runtime calls.
    Program,     ///< Also driver calls, NVTX, streams, events and devices.
  };

  /// Throws RunError when the library is missing or another tool holds it. `afterBatch` follows each run of records.
  static void open(Sink sink, std::function<void()> afterBatch = {});
  static void enable(Scope scope);
  static void disable(Scope scope);
  /// Hands NVTX's initialisation on to CUPTI.
  static int adoptNvtx(void* exportTable);
  /// Delivers finished records; `forced` also those of work that never finished.
  static void flush(bool forced = false);
};

}  // namespace wb
