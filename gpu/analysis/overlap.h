#pragma once

#include "gpu/model/trace.h"

namespace wb {

/// How much of a trace's work happened at the same time. Work is GPU spans and host work; calls and waits are not.
struct Overlap {
  std::vector<Interval> intervals;  ///< Where two or more pieces of work ran; ascending and disjoint.
  Nanoseconds overlapped = 0;       ///< Their sum.
  Nanoseconds gpuBusy = 0;
  Nanoseconds total = 0;
  int mostKernels = 0;  ///< Running at one moment.

  [[nodiscard]] double share(Nanoseconds part) const {
    return total == 0 ? 0 : static_cast<double>(part) / static_cast<double>(total);
  }
};

Overlap overlapOf(const Trace& trace);

}  // namespace wb
