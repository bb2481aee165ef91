#pragma once

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "tests/support/support.h"

namespace wb::test {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// A RapidCheck property with a fixed seed, so that a failure repeats.
template <typename Property>
void checkProperty(Property property) {
  rc::detail::TestParams parameters;
  parameters.seed = 20270102;

  const rc::detail::TestResult result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

}  // namespace wb::test
