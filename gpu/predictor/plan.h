#pragma once

#include <optional>

#include "gpu/analysis/ordering.h"
#include "gpu/predictor/profile.h"
#include "gpu/predictor/scenario.h"

namespace wb {

constexpr size_t kStagingBuffers = 2;

/// The kind of hardware queue that a call's work goes through. None is for a call without GPU work.
enum class Route : std::uint8_t { Compute, Upload, Download, None };

/// How the driver treats one call.
struct PlannedCall {
  Nanoseconds cost = 0;                    ///< Of the call's own part, before any waiting.
  std::optional<Nanoseconds> variation{};  ///< By how much that may be quicker or slower; unset for a fixed cost.
  Route route = Route::None;
  std::uint8_t stagingBuffers = 0;  ///< Held from the call until its work ends.
  bool paced = false;               ///< A copy that goes only as fast as the host fills or empties those buffers.
  bool holdsHost = false;           ///< It returns only when its step has finished.
  bool mapsMemory = false;          ///< An allocation that needs a new page.

  [[nodiscard]] bool givesWork() const { return route != Route::None; }
  [[nodiscard]] bool usesCopyEngine() const { return route == Route::Upload || route == Route::Download; }
};

/// All that is the same in every run of a scenario. Each call is one step, and both are known by the same index.
class Plan {
 public:
  Plan(const Scenario& planned, const GpuProfile& machine);

  [[nodiscard]] size_t size() const { return steps.size(); }
  const PlannedCall& operator[](std::uint32_t step) const { return calls_[step]; }
  /// The later steps that `ordering` makes wait for this one, ascending.
  [[nodiscard]] std::span<const std::uint32_t> dependantsOf(std::uint32_t step) const {
    return std::span(dependants_).subspan(firstDependant_[step], firstDependant_[step + 1] - firstDependant_[step]);
  }

  const Scenario& scenario;
  const GpuProfile& profile;
  const std::vector<Step> steps;
  const Ordering ordering;
  const Nanoseconds startDelay;

 private:
  void listDependants();

  std::vector<PlannedCall> calls_;
  std::vector<std::uint32_t> dependants_, firstDependant_;
};

Nanoseconds fromMicroseconds(double microseconds);

}  // namespace wb
