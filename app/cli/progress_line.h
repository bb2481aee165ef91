#pragma once

#include <string>

#include "gpu/base/monitor.h"

namespace wb {

/// Shows a job's progress on standard error once it has lasted half a second.
class ProgressLine {
 public:
  explicit ProgressLine(std::string label);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  [[nodiscard]] const Monitor& monitor() const { return monitor_; }

 private:
  void show(double fraction);

  std::string label_;
  std::int64_t quietUntil_;
  bool drawn_ = false;
  Monitor monitor_{[this](double fraction) { show(fraction); }};
};

}  // namespace wb
