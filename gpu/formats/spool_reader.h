#pragma once

#include "gpu/formats/import/profile_builder.h"
#include "gpu/model/activity.h"

namespace wb {

/// Makes one result of the files that a traced program's processes left.
class SpoolReader {
 public:
  /// A file that was cut short by a crash gives what it has.
  void readProcess(const std::string& path);
  /// Adds strace's log, after the processes. `epochOffset` is its clock minus hostNow().
  void readSystemCalls(const std::string& path, Nanoseconds epochOffset);
  TraceResult finish(const std::string& title) &&;

 private:
  void add(int process, const Activity& activity, const std::string& name);
  std::uint32_t threadOf(int process, std::uint32_t systemId);

  ProfileBuilder profile_;
  std::map<std::uint32_t, std::uint32_t> threads_;
  std::map<std::pair<int, std::uint32_t>, std::pair<Span, std::string>> openRanges_;
  std::vector<std::string> warnings_;
  std::uint64_t lost_ = 0;
  int processes_ = 0;
};

}  // namespace wb
