#include "gpu/source/record.h"

#include "gpu/base/text.h"

namespace wb {

void RecordingPlan::add(const Experiment& experiment, const Settings& shown) {
  const auto include = [&](const Settings& settings) -> Item& {
    const auto known = std::ranges::find_if(
        items, [&](const Item& item) { return item.experiment == &experiment && item.settings == settings; });
    return known != items.end() ? *known : items.emplace_back(Item{&experiment, settings, false});
  };
  for (const Settings& settings : experiment.recordedSettings()) include(settings);
  include(shown).featured = true;
}

RecordingOutcome record(const RecordingPlan& plan, RunnerClient& runner, const Monitor& monitor) {
  RecordingOutcome outcome;
  outcome.archive.lesson = plan.lesson;
  const auto count = static_cast<double>(plan.items.size());
  double done = 0;
  for (const auto& [experiment, settings, featured] : plan.items) {
    const Monitor part(monitor, done / count, (done + 1) / count);
    ++done;
    runner.connect(part);
    try {
      const auto result =
          std::make_shared<const Result>(runner.run({.experiment = experiment->id, .settings = settings}, part));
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
