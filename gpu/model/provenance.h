#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace wb {

// Files hold the numbers of this enum: add at the end, never reorder.
enum class Origin : std::uint8_t { Live, Recorded, Predicted, Imported, Emulated };

/// "live", "recorded", "predicted", "imported" or "emulated".
const char* keyOf(Origin origin);

struct Gpu {
  std::string name;
  std::string driver;
  int multiprocessors = 0;  ///< 0 is unknown.
  int queues = 0;           ///< Hardware work queues of the process; 0 is unknown.
  int copyEngines = 0;      ///< Of a prediction; 0 is unknown.

  bool operator==(const Gpu&) const = default;
};

/// Where a result of any kind came from. It holds no host or user name.
struct Provenance {
  Origin origin = Origin::Live;
  Gpu gpu;
  std::string date;
  std::vector<std::string> warnings;  ///< Lost records, a clock that was unavailable, and the like.

  bool operator==(const Provenance&) const = default;
};

/// Appends those of `more` that `texts` lacks.
void addMissing(std::vector<std::string>& texts, const std::vector<std::string>& more);

}  // namespace wb
