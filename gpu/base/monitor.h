#pragma once

#include <atomic>
#include <functional>
#include <utility>

#include "gpu/base/errors.h"

namespace wb {

/// Carries progress out of a long job and cancellation into it. Only cancel() may be called from another thread.
class Monitor {
 public:
  using Listener = std::function<void(double fraction)>;

  Monitor() = default;
  explicit Monitor(Listener listener) : listener_(std::move(listener)) {}
  /// One stretch of a larger job: cancelled with it, and reporting between `from` and `to` of its progress.
  Monitor(const Monitor& whole, double from, double to)
      : whole_(&whole),
        listener_([&whole, from, to](double fraction) { whole.advance(from + (to - from) * fraction); }) {}

  /// The stretch for item `index` of `count` equal ones.
  [[nodiscard]] Monitor part(size_t index, size_t count) const {
    const double share = 1 / static_cast<double>(count);
    return {*this, static_cast<double>(index) * share, static_cast<double>(index + 1) * share};
  }

  void cancel() { cancelled_ = true; }
  [[nodiscard]] bool cancelled() const { return cancelled_ || (whole_ != nullptr && whole_->cancelled()); }
  void throwIfCancelled() const {
    if (cancelled()) throw Cancelled();
  }
  /// Reports a fraction from 0 to 1. Throws Cancelled.
  void advance(double fraction) const {
    throwIfCancelled();
    if (listener_) listener_(fraction);
  }

 private:
  const Monitor* whole_ = nullptr;
  Listener listener_;
  std::atomic<bool> cancelled_ = false;
};

}  // namespace wb
