#pragma once

#include <memory>

#include "gpu/cuda/repeat.h"

namespace wb {

/// One way to learn when the GPU did the work of some repeats. It records while it exists.
class GpuClock {
 public:
  GpuClock() = default;
  GpuClock(const GpuClock&) = delete;
  GpuClock& operator=(const GpuClock&) = delete;
  virtual ~GpuClock() = default;

  /// Both are called with the device idle and off the clock.
  virtual void beforeRepeat() {}
  virtual void afterRepeat(Repeat& /*repeat*/) {}
  /// Completes the repeats' work. Throws RunError when this clock could not see all of it.
  virtual void finish(std::vector<Repeat>& /*repeats*/) {}
};

/// Also hands out the events that a CallLog puts around GPU work.
class EventClock : public GpuClock {
 public:
  ~EventClock() override;
  cudaEvent_t nextEvent();
  void beforeRepeat() override { used_ = 0; }
  void afterRepeat(Repeat& repeat) override;

 private:
  std::vector<cudaEvent_t> events_;
  size_t used_ = 0;
};

/// Throws RunError when CUPTI is missing or taken.
std::unique_ptr<GpuClock> makeActivityClock();
/// `table` is the stampTable of the source file whose kernels run.
std::unique_ptr<GpuClock> makeStampClock(const void* table);

}  // namespace wb
