#pragma once

#include "gpu/predictor/agenda.h"
#include "gpu/predictor/chance.h"
#include "gpu/predictor/plan.h"

namespace wb {

/// When each call of a scenario, and its GPU work, took place in one simulated run.
struct Schedule {
  struct Times {
    Interval call, work;
  };
  std::vector<Times> times;
  Nanoseconds total = 0;  ///< Until the host knows that the device is idle.
};

/// What the host, the dispatcher and the engines share during one run.
struct SimulatedRun {
  const Plan& plan;
  Chance& chance;
  Agenda agenda{};
  std::vector<Schedule::Times> times = std::vector<Schedule::Times>(plan.size());

  [[nodiscard]] Nanoseconds now() const { return agenda.now(); }
  [[nodiscard]] const ScenarioCall& call(std::uint32_t step) const { return plan.scenario.calls[step]; }
};

/// Tells the part above that a step has finished.
using StepListener = std::function<void(std::uint32_t step)>;

}  // namespace wb
