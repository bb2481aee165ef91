#pragma once

#include "tests/support/testing.h"

namespace wb::test {

/// Reports a skip where there is no GPU.
class OnGpu : public ::testing::Test {
 protected:
  void SetUp() override {
    if (runner == nullptr) GTEST_SKIP() << "no GPU";
  }

  RunnerClient* runner = liveRunner();
};

}  // namespace wb::test
