#include "app/cli/console.h"

#include <utility>

#include "gpu/platform/host.h"
#include "gpu/platform/process.h"

namespace wb {

void tell(const std::string& message) { fmt::print(stderr, "{}\n", harmless(message)); }

ConsoleJob::ConsoleJob(std::string label)
    : label_(std::move(label)), quietUntil_(hostNow() + kSecond / 2), monitor_([this](double fraction) {
        if (!described_) show(fmt::format("{} {:.0f}%", label_, 100 * fraction));
      }) {}

void ConsoleJob::describe(const std::string& activity) {
  // Such a job can last minutes, and a log should hear of it only if it does last.
  if (!std::exchange(described_, true) && !standardErrorIsTerminal()) quietUntil_ = hostNow() + 5 * kSecond;
  show(shortened(activity, 78));
}

void ConsoleJob::erase() {
  if (std::exchange(drawn_, false)) std::fputs("\r\x1b[K", stderr);
  quietUntil_ = std::max(quietUntil_, hostNow() + kSecond);
}

void ConsoleJob::show(const std::string& line) {
  if (hostNow() < quietUntil_) return;
  // A terminal gets one line that is redrawn, a log a line now and then.
  drawn_ = standardErrorIsTerminal();
  quietUntil_ = hostNow() + (drawn_ ? kSecond / 10 : 5 * kSecond);
  drawn_ ? fmt::print(stderr, "\r{}\x1b[K", line) : fmt::print(stderr, "{}\n", line);
}

}  // namespace wb
