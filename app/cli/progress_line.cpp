#include "app/cli/progress_line.h"

#include "gpu/base/text.h"
#include "gpu/platform/host.h"
#include "gpu/platform/process.h"

namespace wb {

ProgressLine::ProgressLine(std::string label) : label_(std::move(label)), quietUntil_(hostNow() + kSecond / 2) {}

ProgressLine::~ProgressLine() {
  if (drawn_) std::fputs("\r\x1b[K", stderr);
}

void ProgressLine::show(double fraction) {
  if (hostNow() < quietUntil_) return;
  // A terminal gets one line that is redrawn, a log a line now and then.
  drawn_ = standardErrorIsTerminal();
  quietUntil_ = hostNow() + (drawn_ ? kSecond / 10 : 5 * kSecond);
  fmt::print(stderr, "{}{} {:.0f}%{}", drawn_ ? "\r" : "", label_, 100 * fraction, drawn_ ? "" : "\n");
}

}  // namespace wb
