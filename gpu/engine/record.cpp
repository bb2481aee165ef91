#include "gpu/engine/record.h"

#include "gpu/base/text.h"
#include "gpu/engine/engine.h"

namespace wb {

RecordingPlan::Item& RecordingPlan::include(const Experiment& experiment, const Settings& settings) {
  const auto known = std::ranges::find_if(
      items, [&](const Item& item) { return item.experiment == &experiment && item.settings == settings; });
  return known != items.end() ? *known : items.emplace_back(Item{&experiment, settings, false});
}

void RecordingPlan::add(const Experiment& experiment, const Settings& shown) {
  for (const Settings& settings : experiment.recordedSettings()) include(experiment, settings);
  include(experiment, shown).featured = true;
}

std::string RecordingOutcome::savedTo(const std::string& file) const {
  const size_t count = archive.entries.size();
  if (count == 0 && failures == 0) return say("Saved the lesson to {}. It has nothing to measure.", file);
  return count == 1 ? say("Recorded 1 result to {}", file) : say("Recorded {} results to {}", count, file);
}

RecordingOutcome record(const RecordingPlan& plan, RunnerClient& runner, const Monitor& monitor) {
  RecordingOutcome outcome;
  outcome.archive.lesson = plan.lesson;
  // What a lesson shows goes first, so that it can be given even if the GPU is lost on the way.
  std::vector<RecordingPlan::Item> items = plan.items;
  std::ranges::stable_partition(items, &RecordingPlan::Item::featured);
  for (size_t i = 0; i < items.size(); ++i) {
    const auto& [experiment, settings, featured] = items[i];
    try {
      runner.connectToGpu(monitor);
    } catch (const RunError& error) {
      if (outcome.archive.entries.empty()) throw;
      outcome.failures += static_cast<int>(items.size() - i);
      outcome.report.push_back(fmt::format(
          "{}  {}", say("FAILED"), say("The GPU was lost with {} results to go: {}", items.size() - i, error.what())));
      break;
    }
    try {
      const ResultPtr result =
          obtain(ExperimentSubject{experiment, settings}, LiveSource{runner}, monitor.part(i, items.size()));
      outcome.archive.add(*result);
      if (!featured) continue;
      const Presentation shown = present(result);
      outcome.report.push_back(fmt::format("{}  {}: {}", shown.effectSeen ? say("appeared") : say("ABSENT"),
                                           experiment->id, shown.headline));
    } catch (const RunError& error) {
      ++outcome.failures;
      outcome.report.push_back(
          fmt::format("{}  {} ({}): {}", say("FAILED"), experiment->id, experiment->describe(settings), error.what()));
    }
  }
  return outcome;
}

}  // namespace wb
