#pragma once

#include <random>

#include "gpu/base/units.h"

namespace wb {

/// What makes simulated runs differ. The draws are the same every time, and there are none before start().
class Chance {
 public:
  void start() { started_ = true; }
  [[nodiscard]] bool started() const { return started_; }

  /// From 0 to `limit`; 0 before start().
  Nanoseconds upTo(Nanoseconds limit) { return started_ ? static_cast<Nanoseconds>(random_()) % (limit + 1) : 0; }
  /// From -`limit` to `limit`; 0 before start().
  Nanoseconds within(Nanoseconds limit) { return started_ ? upTo(2 * limit) - limit : 0; }
  /// False before start().
  bool oneIn(int cases) { return started_ && upTo(cases - 1) == 0; }

 private:
  std::minstd_rand random_;
  bool started_ = false;
};

}  // namespace wb
