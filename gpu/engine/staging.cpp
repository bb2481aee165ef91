#include "gpu/engine/staging.h"

#include "gpu/base/text.h"

namespace wb {
namespace {

[[noreturn]] void failIn(const LessonStep& step, const std::string& key, const std::string& cause) {
  const std::string message = say("in the step \"{}\": {}", shortened(step.title), cause);
  const auto line = step.lines.find(key);
  throw line == step.lines.end() ? InputError(message) : mistakeAt({line->second, 1}, message);
}

}  // namespace

Subject subjectOf(const LessonStep& step, const GpuProfile& profile) {
  if (step.experiment.empty()) return ScenarioSubject{step.scenario, profile};
  const Experiment& experiment = experimentNamed(step.experiment);
  return ExperimentSubject{&experiment, experiment.settings(step.settings)};
}

Presentation presentStep(const LessonStep& step, Engine& engine, const GpuProfile& profile) try {
  return present(engine.resultOf(subjectOf(step, profile)));
} catch (const InputError& error) {
  failIn(step, "set", error.what());
}

void checkLesson(const Lesson& lesson, Engine& engine, const GpuProfile& profile) {
  for (LessonStep step : lesson.steps) {
    // A lesson may be checked before it is recorded; neighbouring settings have the same pictures and facts.
    if (const Experiment* experiment = findExperiment(step.experiment))
      step.settings = engine.recordings().nearest(*experiment, experiment->settings(step.settings));
    const Presentation shown = presentStep(step, engine, profile);
    try {
      static_cast<void>(shown.pictureIndex(step.picture));
    } catch (const InputError& error) {
      failIn(step, "picture", error.what());
    }
    std::vector<std::string> keys(shown.facts.size());
    std::ranges::transform(shown.facts, keys.begin(), &Fact::key);
    for (const auto& [key, text] : {std::pair{"step", step.title},
                                    {"question", step.question},
                                    {"choice", joined(step.choices)},
                                    {"explain", step.explanation},
                                    {"notes", step.notes}}) {
      std::vector<std::string> missing;
      filledIn(text, shown, &missing);
      if (!missing.empty())
        failIn(step, key, say("there is no figure \"{}\"; there are: {}", missing.front(), joined(keys)));
    }
  }
}

RecordingPlan recordingPlanOf(const Lesson& lesson) {
  RecordingPlan plan{{}, writeLesson(lesson)};
  for (const LessonStep& step : lesson.steps) {
    if (const Experiment* experiment = findExperiment(step.experiment))
      plan.add(*experiment, experiment->settings(step.settings));
  }
  return plan;
}

}  // namespace wb
