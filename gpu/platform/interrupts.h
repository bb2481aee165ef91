#pragma once

#include <string>

#include "gpu/base/monitor.h"

// Ctrl+C, SIGTERM and SIGHUP.
namespace wb {

/// While this exists, an interrupt cancels `monitor` instead of ending the process. A second one ends it.
class CancelOnInterrupt {
 public:
  explicit CancelOnInterrupt(Monitor& monitor);
  CancelOnInterrupt(const CancelOnInterrupt&) = delete;
  CancelOnInterrupt& operator=(const CancelOnInterrupt&) = delete;
  ~CancelOnInterrupt();

 private:
  Monitor* outer_;
};

/// While this exists, Ctrl+C goes on to a process group, as if that were in the terminal's foreground.
class ForwardControlC {
 public:
  explicit ForwardControlC(int group);
  ForwardControlC(const ForwardControlC&) = delete;
  ForwardControlC& operator=(const ForwardControlC&) = delete;
  ~ForwardControlC();
};

/// A file or empty folder that is removed if an interrupt ends the process while this exists.
class RemovedOnInterrupt {
 public:
  explicit RemovedOnInterrupt(std::string path);
  RemovedOnInterrupt(const RemovedOnInterrupt&) = delete;
  RemovedOnInterrupt& operator=(const RemovedOnInterrupt&) = delete;
  ~RemovedOnInterrupt();

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

/// Puts the three above in force. Only a program's main() should: a library must leave signals alone.
void handleInterrupts();

}  // namespace wb
