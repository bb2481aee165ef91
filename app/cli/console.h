#pragma once

#include <cstdio>

#include "gpu/base/text.h"
#include "gpu/platform/interrupts.h"

namespace wb {

/// To standard output. Names in files can hold anything, so no control character gets through.
template <typename... Args>
void print(fmt::format_string<Args...> format, Args&&... args) {
  std::fputs(harmless(fmt::format(format, std::forward<Args>(args)...)).c_str(), stdout);
}

/// One line to standard error, as harmless.
void tell(const std::string& message);

/// Watches a job of the command line: shows its progress once it has lasted half a second, and cancels it on Ctrl+C.
class ConsoleJob {
 public:
  explicit ConsoleJob(std::string label);
  ConsoleJob(const ConsoleJob&) = delete;
  ConsoleJob& operator=(const ConsoleJob&) = delete;
  ~ConsoleJob() { erase(); }

  [[nodiscard]] const Monitor& monitor() const { return monitor_; }
  /// Says what is going on now, in place of the label and the percentage.
  void describe(const std::string& activity);
  /// Takes the line off a terminal, and keeps it off for a while, to make way for other output.
  void erase();

 private:
  void show(const std::string& line);

  std::string label_;
  std::int64_t quietUntil_;
  bool drawn_ = false;
  bool described_ = false;
  Monitor monitor_;
  CancelOnInterrupt interrupt_{monitor_};
};

/// Returns what `work(monitor)` returns, unless there was a Ctrl+C, even one that the work did not notice.
template <typename Work>
auto watched(const std::string& label, Work work) {
  const ConsoleJob job(label);
  auto result = work(job.monitor());
  job.monitor().throwIfCancelled();
  return result;
}

}  // namespace wb
