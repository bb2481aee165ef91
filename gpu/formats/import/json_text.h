#pragma once

#include "gpu/base/monitor.h"
#include "gpu/platform/files.h"

namespace wb {

/// A JSON file in memory, followed by the zeroed padding that simdjson reads past the end.
struct JsonText {
  static constexpr size_t kPadding = 4096;

  LargeBuffer buffer;
  std::string_view text;
};

JsonText loadJsonText(const InputFile& file, bool gzipped, const Monitor& monitor);
bool looksLikeJson(std::string_view firstBytes);
/// Decimal microseconds as exact nanoseconds. A double would lose the low digits of times since 1970.
std::int64_t nanosecondsOf(std::string_view microseconds);

}  // namespace wb
