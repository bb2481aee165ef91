#pragma once

#include <random>

#include "gpu/analysis/ordering.h"
#include "gpu/analysis/overlap.h"
#include "gpu/predictor/profile.h"
#include "gpu/predictor/queues.h"
#include "gpu/predictor/scenario.h"

namespace wb {

/// When each call of a scenario, and its GPU work, took place in one simulated run.
struct Schedule {
  struct Times {
    Interval call, work;
  };
  std::vector<Times> times;
  Nanoseconds total = 0;  ///< Until the host knows that the device is idle.
};

/// A process that runs one scenario again and again. Runs differ, as real ones do: each finds the hardware queues as
/// the one before left them, and races are settled by chance. The chances are the same every time.
class SimulatedProcess {
 public:
  SimulatedProcess(const Scenario& scenario, const GpuProfile& profile);

  /// Puts the queues back as a new process finds them.
  void restart();
  /// In the very first run the earlier call wins every race.
  Schedule run();
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }

 private:
  class Run;

  const Scenario& scenario_;
  const GpuProfile& profile_;
  std::vector<Step> steps_;
  Ordering ordering_;
  std::vector<QueuePool> pools_;  ///< For kernels, uploads and downloads.
  std::minstd_rand random_;
  int runs_ = 0;
};

}  // namespace wb
