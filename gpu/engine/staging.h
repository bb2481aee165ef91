#pragma once

#include "gpu/engine/engine.h"
#include "gpu/lessons/quotes.h"

// From a lesson's steps to the engine's subjects and back. `profile` is for scenarios that name no GPU.
namespace wb {

Subject subjectOf(const StepSubject& shown, const GpuProfile& profile);
/// With the closest settings that have a result without a GPU.
Subject recordedSubjectOf(const StepSubject& shown, Engine& engine, const GpuProfile& profile);
/// How a lesson names a subject. Empty for a saved result, which lies outside the lesson.
std::optional<StepSubject> stepSubjectOf(const Subject& subject);

/// What a step shows without a GPU: its recording, or for a scenario or a typed expression the prediction.
/// Throws InputError, with the line, for settings that were not recorded, a bad scenario or an unknown picture.
Presentation presentStep(const Lesson& lesson, size_t step, Engine& engine, const GpuProfile& profile);
/// The facts that a step's experiment has when it is measured. A typed expression that was not may lack some.
FactKeys measuredKeysOf(const StepSubject& shown, Engine& engine);

/// A mistake that does not keep a lesson from being saved or presented.
struct StepFlaw {
  const char* key;  ///< Of the field.
  std::string cause;

  /// "Line 7: in the step "Graphs": …"
  [[nodiscard]] InputError asError(const Lesson& lesson, size_t step) const;
};

/// Pictures, {key}s and expectations that do not fit the step's result.
std::vector<StepFlaw> flawsOf(const LessonStep& step, const Presentation& shown, const FactKeys& measured = {});

/// Finds the flaws of a lesson as it is being written. It works out a result only when a step's subject is new to it.
class LessonChecker {
 public:
  LessonChecker(Engine& engine, GpuProfile profile) : engine_(engine), profile_(std::move(profile)) {}
  /// For each step. Throws Cancelled.
  std::vector<std::vector<StepFlaw>> check(const Lesson& lesson, const Monitor& monitor = {});

 private:
  /// A result's facts and the keys of its pictures, or why there is none.
  using Outline = std::variant<Presentation, std::string>;
  const Outline& outlineOf(const StepSubject& shown, const Monitor& monitor);

  Engine& engine_;
  GpuProfile profile_;
  std::map<StepSubject, Outline> outlines_;
};

/// Every step and baseline, and every control position of their experiments. Throws InputError for a bad scenario.
RecordingPlan recordingPlanOf(const Lesson& lesson);

}  // namespace wb
