#pragma once

#include <algorithm>
#include <mutex>
#include <optional>

#include "gpu/platform/host.h"

namespace wb::emulator {

/// The program's time since it started. It runs with the real clock while host code runs, stands still while the
/// emulator works, and jumps by what a GPU and its driver are predicted to take. Any thread may read it.
class VirtualClock {
 public:
  [[nodiscard]] Nanoseconds now() const {
    const std::lock_guard lock(mutex_);
    return stoppedAt_.value_or(hostNow()) - origin_;
  }
  /// What to add to a reading of any real clock.
  [[nodiscard]] Nanoseconds lead() const { return now() - (hostNow() - started_); }
  /// A reading of the real monotonic clock, moved to this one's pace. It never goes back.
  [[nodiscard]] Nanoseconds monotonic() const { return started_ + now(); }

  void stop() {
    const std::lock_guard lock(mutex_);
    stoppedAt_ = hostNow();
  }
  void resume() {
    const std::lock_guard lock(mutex_);
    origin_ += hostNow() - *stoppedAt_;
    stoppedAt_.reset();
  }
  void advance(Nanoseconds duration) {
    const std::lock_guard lock(mutex_);
    origin_ -= std::max<Nanoseconds>(0, duration);
  }

 private:
  mutable std::mutex mutex_;
  const Nanoseconds started_ = hostNow();
  Nanoseconds origin_ = started_;
  std::optional<Nanoseconds> stoppedAt_;
};

/// Lets one thread at a time into the emulator. Time stands still while it is held.
class RuntimeLock {
 public:
  explicit RuntimeLock(VirtualClock& clock) : clock_(clock) {}
  void lock() {
    mutex_.lock();
    clock_.stop();
  }
  void unlock() {
    clock_.resume();
    mutex_.unlock();
  }

 private:
  VirtualClock& clock_;
  std::mutex mutex_;
};

inline Nanoseconds fromMicroseconds(double microseconds) { return static_cast<Nanoseconds>(microseconds * 1e3); }

}  // namespace wb::emulator
