#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "gpu/base/text.h"
#include "gpu/base/units.h"

// The units that an author may write in a scenario, an expectation or a tolerance.
namespace wb {

struct WrittenUnit {
  std::string_view name;
  double scale;  ///< To the base unit of facts.
  Unit kind;     ///< Unit::Number for whatever has no dimension.
};

/// In lower case. Micro is the micro sign, the Greek mu, or the capital mu that upper-casing makes of both.
/// A name comes before any that it starts with.
inline constexpr auto kWrittenUnits = std::to_array<WrittenUnit>(
    {{"ns", 1, Unit::Time},         {"us", 1e3, Unit::Time},      {"\u00B5s", 1e3, Unit::Time},
     {"\u03BCs", 1e3, Unit::Time},  {"\u039Cs", 1e3, Unit::Time}, {"ms", 1e6, Unit::Time},
     {"s", 1e9, Unit::Time},        {"%", 0.01, Unit::Number},    {"x", 1, Unit::Number},
     {"cycles", 1, Unit::Cycles},   {"gb/s", 1, Unit::Bandwidth}, {"gflop/s", 1, Unit::Flops},
     {"tflop/s", 1e3, Unit::Flops}, {"b", 1, Unit::Bytes},        {"kib", kKiB, Unit::Bytes},
     {"mib", kMiB, Unit::Bytes},    {"gib", kGiB, Unit::Bytes},   {"kb", 1e3, Unit::Bytes},
     {"mb", 1e6, Unit::Bytes},      {"gb", 1e9, Unit::Bytes}});

/// Null for any other name.
inline const WrittenUnit* writtenUnitNamed(std::string_view name) {
  const auto* known = std::ranges::find(kWrittenUnits, lowercase(name), &WrittenUnit::name);
  return known != kWrittenUnits.end() ? known : nullptr;
}

}  // namespace wb
