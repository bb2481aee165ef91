#include "gpu/platform/interrupts.h"

#include <unistd.h>

#include <array>
#include <csignal>

namespace wb {
namespace {

std::atomic<Monitor*> monitorToCancel = nullptr;
std::atomic<int> foregroundGroup = 0;
std::array<std::atomic<const char*>, 32> pathsToRemove{};

void onInterrupt(int signal) {
  if (const int group = foregroundGroup; signal == SIGINT && group != 0) {
    ::kill(-group, SIGINT);
    return;
  }
  if (Monitor* monitor = monitorToCancel; monitor != nullptr && !monitor->cancelled()) return monitor->cancel();
  for (const char* path : pathsToRemove) {
    if (path != nullptr && ::unlink(path) != 0) ::rmdir(path);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void replacePath(const char* from, const char* to) {
  for (std::atomic<const char*>& slot : pathsToRemove) {
    if (const char* expected = from; slot.compare_exchange_strong(expected, to)) return;
  }
}

}  // namespace

CancelOnInterrupt::CancelOnInterrupt(Monitor& monitor) : outer_(monitorToCancel.exchange(&monitor)) {}
CancelOnInterrupt::~CancelOnInterrupt() { monitorToCancel = outer_; }

ForwardControlC::ForwardControlC(int group) { foregroundGroup = group; }
ForwardControlC::~ForwardControlC() { foregroundGroup = 0; }

RemovedOnInterrupt::RemovedOnInterrupt(std::string path) : path_(std::move(path)) {
  replacePath(nullptr, path_.c_str());
}
RemovedOnInterrupt::~RemovedOnInterrupt() { replacePath(path_.c_str(), nullptr); }

void handleInterrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, onInterrupt) == SIG_IGN) std::signal(signal, SIG_IGN);  // As under nohup.
  }
}

}  // namespace wb
