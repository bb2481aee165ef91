#pragma once

#include "gpu/experiments/shared/records.h"

namespace wb::memory_hierarchy {

/// Global loads along a chain that covers so many bytes.
struct Walk {
  double workingSet;
  double latency;  ///< Cycles per load.

  void eachField(auto visit) {
    visit("workingSet", workingSet);
    visit("latency", latency);
  }
};

}  // namespace wb::memory_hierarchy
