#pragma once

#include "gpu/experiments/shared/records.h"

namespace wb::atomics {

/// The nanoseconds of all updates, spread over so many counters.
struct Contention {
  unsigned counters;
  double time;

  void eachField(auto visit) {
    visit("counters", counters);
    visit("time", time);
  }
};

/// What 100 threads leave behind with atomicSub, atomicMin and atomicMax.
struct OtherAtomics {
  int remainder;
  int least;
  int greatest;

  bool operator==(const OtherAtomics&) const = default;
  void eachField(auto visit) {
    visit("remainder", remainder);
    visit("least", least);
    visit("greatest", greatest);
  }
};

}  // namespace wb::atomics
