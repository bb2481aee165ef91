#include "gpu/experiments/experiment_presentation.h"

#include "gpu/experiments/shared/spec.h"

namespace wb {
namespace {

void introduce(const Experiment& experiment, const Settings& settings, Presentation& presentation) {
  presentation.name = experiment.id;
  presentation.title = translated(experiment.question);
  presentation.subtitle = experiment.describe(settings);
  presentation.explanation = translated(experiment.explanation);
  presentation.remarks = experiment.remarks();
}

}  // namespace

void present(const ExperimentResult& result, Presentation& presentation) {
  const Experiment& experiment = experimentNamed(result.experiment);
  // A file may come from anywhere, and the experiment's own code takes its settings on trust.
  if (experiment.settings(result.settings) != result.settings) failForLackOf("settings");
  introduce(experiment, result.settings, presentation);
  presentation.setTimedSource(result, timelineOf(result), result.preliminary ? say("first pass") : "");
  presentation.checks = result.checks;
  const Verdict verdict = experiment.present(result, presentation);
  presentation.effectSeen = verdict.effectSeen;
  presentation.headline = verdict.headline;
  if (!presentation.hasTimeline() && !result.variants.empty()) addTimeline(result, presentation);
}

void present(const SweepResult& result, Presentation& presentation) {
  constexpr std::array inks{Ink::First,  Ink::Second, Ink::Third,    Ink::Fourth, Ink::Neutral,
                            Ink::Upload, Ink::Bad,    Ink::HostWork, Ink::Range};
  const Experiment& experiment = experimentNamed(result.experiment);
  const Parameter& parameter = experiment.parameter(result.parameter);
  introduce(experiment, result.settings, presentation);
  presentation.setSource(result);
  presentation.code = result.code;
  presentation.checks = result.checks;

  Lines chart{say("Total time, untraced"), {translated(parameter.label), parameter.unit}, {say("Time"), Unit::Time}};
  std::vector<double> allTimes;
  for (const auto& [key, title] : experiment.variants) {
    const auto curve = result.curves.find(key);
    if (curve == result.curves.end() || curve->second.empty()) continue;
    Lines::Line line{translated(title), {}, {}, inks.at(chart.lines.size() % inks.size())};
    for (const SweepResult::Point& point : curve->second) {
      line.x.push_back(point.x);
      line.y.push_back(point.time);
      allTimes.push_back(point.time);
    }
    chart.x.logarithmic = line.x.front() > 0 && line.x.back() >= 16 * line.x.front();
    chart.lines.push_back(std::move(line));
  }
  const Spread times = spreadOf(allTimes);
  chart.y.logarithmic = times.high > 100 * times.low;
  presentation.headline = say("Across \"{}\", the total time lies between {} and {}", translated(parameter.label),
                              presentation.fact("fastest", say("Fastest"), times.low, Unit::Time),
                              presentation.fact("slowest", say("Slowest"), times.high, Unit::Time));
  presentation.picture("sweep", say("Sweep"), {chart});
}

}  // namespace wb
