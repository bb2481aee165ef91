#include "gpu/engine/source.h"

namespace wb {

bool isInstant(const SavedSubject& subject) {
  constexpr size_t mostSpans = 5000;
  const auto* timed = subject.result ? subject.result->as<TimedResult>() : nullptr;
  return timed == nullptr || std::ranges::all_of(timed->variants, [](const Variant& variant) {
           return variant.trace.spans.size() <= mostSpans;
         });
}

Subject subjectBehind(const SavedSubject& saved) {
  const auto experimentOf = [](const auto& result) {
    const Experiment& experiment = experimentNamed(result.experiment);
    return ExperimentSubject{&experiment, experiment.settings(result.settings)};
  };
  if (const auto* run = saved.result->as<ExperimentResult>()) return experimentOf(*run);
  if (const auto* sweep = saved.result->as<SweepResult>())
    return SweepSubject{experimentOf(*sweep), &experimentNamed(sweep->experiment).parameter(sweep->parameter)};
  return saved;
}

}  // namespace wb
