#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/emulator/handover/handover.h"

namespace wb::emulator {

/// The user's own files, and the names that only their text holds.
class UserFiles {
 public:
  explicit UserFiles(const RunSetup& setup);

  /// The name that results use for a path in debug information; empty when the file is not the user's.
  [[nodiscard]] std::string nameOf(const std::string& path) const;
  [[nodiscard]] bool has(const std::string& name) const { return texts_.contains(name); }

  /// The first argument of the call on that line: "a" for `cudaMalloc((void**)&a, n)`. Empty when it is in doubt.
  [[nodiscard]] std::string variableAt(const SourceLine& source, std::string_view call) const;
  /// Of the function whose definition starts at about that line. Empty when they are in doubt.
  [[nodiscard]] std::vector<std::string> parametersOf(const SourceLine& source, std::string_view function) const;

 private:
  /// From the start of the line to the end of its file.
  [[nodiscard]] std::string_view textFrom(const std::string& file, int line) const;

  struct Text {
    std::string_view whole;
    std::vector<std::string_view> lines;
  };
  std::string folder_;
  std::map<std::string, std::string> namesByRealPath_;
  std::map<std::string, Text> texts_;
};

}  // namespace wb::emulator
