#pragma once

#include <optional>

#include "gpu/experiments/experiment.h"
#include "gpu/present/view.h"

namespace wb {

/// What a step, or its baseline, shows: an experiment or a scenario.
struct StepSubject {
  std::string experiment;  ///< Empty for a scenario.
  Settings settings;       ///< Only those that the lesson names. For a scenario, changes to its GPU profile.
  std::string sweep;       ///< The parameter that is swept, if any.
  std::string scenario;    ///< It may have mistakes, so that unfinished work can be saved.
  std::string gpu;         ///< A scenario's profile: "h200", a whole profile as JSON, or empty for the default.

  [[nodiscard]] bool isScenario() const { return experiment.empty(); }
  auto operator<=>(const StepSubject&) const = default;
};

/// How a step's result is shown.
struct StepView {
  std::optional<StepSubject> baseline;
  std::string picture;  ///< Empty for the first.
  ViewOptions options;
  std::optional<Interval> zoom;
  int stage = 0;

  bool operator==(const StepView&) const = default;
};

/// A question, the audience's prediction, the reveal and the explanation. Texts are plain; {key} quotes a fact.
struct LessonStep {
  std::string title;
  StepSubject subject;
  StepView view;
  std::string question;
  std::vector<std::string> choices;
  int answer = -1;          ///< Index into `choices`.
  std::string expectation;  ///< What the result must show for the answer to be right; see expectation.h.
  std::string explanation;
  std::string notes;

  bool operator==(const LessonStep&) const = default;
};

struct Lesson {
  std::string title;
  std::vector<LessonStep> steps;
  std::string text;  ///< The author's own, from which the rest was read. lesson_editing.h changes it.

  /// Whether two lessons mean the same, however they were typed.
  bool operator==(const Lesson& other) const { return title == other.title && steps == other.steps; }
};

constexpr size_t kMaxLessonBytes = kMiB;
constexpr size_t kMaxLessonSteps = 200;
constexpr size_t kMaxChoices = 6;

/// Throws InputError with the line and the cause.
Lesson parseLesson(std::string_view text);

/// The ids of the lessons that ship, in teaching order.
const std::vector<std::string>& shippedLessonIds();
/// Empty for any other id.
std::optional<Lesson> shippedLesson(const std::string& id);

/// A step as its audience gets it. What it took over from a shipped lesson or from its experiment is in the current
/// language, and a shipped answer has its expectation. The author's own words are never translated.
LessonStep asShown(const LessonStep& step);
std::string titleAsShown(const Lesson& lesson);

}  // namespace wb
