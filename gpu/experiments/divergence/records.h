#pragma once

#include "gpu/experiments/shared/records.h"

namespace wb::divergence {

/// What a lane saw of its branch. Times are in cycles of its SM.
struct Sighting {
  int path;  ///< -1 for the empty side.
  long long start;
  long long end;
  unsigned mask;       ///< __activemask() inside the path.
  unsigned maskAfter;  ///< The same after __syncwarp().

  void eachField(auto visit) {
    visit("path", path);
    visit("start", start);
    visit("end", end);
    visit("mask", mask);
    visit("maskAfter", maskAfter);
  }
};

/// The whole kernel's nanoseconds with so many paths in each warp.
struct Cost {
  unsigned paths;
  double time;

  void eachField(auto visit) {
    visit("paths", paths);
    visit("time", time);
  }
};

}  // namespace wb::divergence
