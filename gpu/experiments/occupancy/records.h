#pragma once

#include "gpu/experiments/shared/records.h"

namespace wb::occupancy {

/// What became of one block size that fits on an SM.
struct BlockSize {
  int threads;
  int calculated;  ///< Resident blocks per SM.
  int observed;
  double bandwidth;  ///< Bytes per nanosecond.

  void eachField(auto visit) {
    visit("threads", threads);
    visit("calculated", calculated);
    visit("observed", observed);
    visit("bandwidth", bandwidth);
  }
};

}  // namespace wb::occupancy
