#pragma once

#include <algorithm>
#include <vector>

namespace wb {

/// Repeated measurements of one quantity.
struct Spread {
  double median = 0;
  double low = 0;
  double high = 0;
  int count = 0;

  bool operator==(const Spread&) const = default;
};

/// The median of an even count is the lower middle sample, so that it is always a value that was measured.
inline Spread spreadOf(std::vector<double> samples) {
  if (samples.empty()) return {};
  std::sort(samples.begin(), samples.end());
  return {samples[(samples.size() - 1) / 2], samples.front(), samples.back(), static_cast<int>(samples.size())};
}

}  // namespace wb
