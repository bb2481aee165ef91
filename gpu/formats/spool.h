#pragma once

#include "gpu/model/activity.h"

// What the library inside a traced program writes, one file per process, for `warpboard trace` to read afterwards.
// Both come from one build, so the format has no version.
namespace wb::spool {

constexpr const char* kFolderVariable = "WARPBOARD_TRACE_FOLDER";
constexpr const char* kExtension = ".spool";

struct Record {
  // NOLINTNEXTLINE(performance-enum-size): a narrower type would leave padding to be written to the file.
  enum class Type : std::uint32_t {
    Activity,
    Name,     ///< `name` bytes of text follow; names are numbered from 0 in order of appearance.
    Problem,  ///< Like a name: why nothing could be recorded.
    Closed,   ///< All records up to here were flushed on the way out.
  };
  Type type = Type::Activity;
  std::uint32_t name = 0;
  Activity activity{};
};

}  // namespace wb::spool
