#pragma once

#include <cstddef>

namespace wb::scan {

// The series "steps" has a row of 32 lanes for the input and for each step: the naive scan's, then the tree's.
constexpr size_t kNaiveRows = 6;
constexpr size_t kTreeRows = 10;

}  // namespace wb::scan
