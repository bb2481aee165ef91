#pragma once

#include "gpu/experiments/shared/records.h"

namespace wb {

/// When and where one block ran, by its own account.
struct BlockTimes {
  unsigned long long start;
  unsigned long long end;
  unsigned long long sm;

  void eachField(auto visit) {
    visit("start", start);
    visit("end", end);
    visit("sm", sm);
  }
};

}  // namespace wb
