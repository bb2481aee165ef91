#pragma once

#include "gpu/experiments/experiment.h"

namespace wb {

/// A question, the audience's prediction, the reveal and the explanation. Texts are plain; {key} quotes a fact.
struct LessonStep {
  std::string title;
  std::string experiment;  ///< Empty for a scenario.
  Settings settings;       ///< Only those that the lesson names.
  std::string scenario;
  std::string picture;  ///< Empty for the first.
  std::string question;
  std::vector<std::string> choices;
  int answer = -1;  ///< Index into `choices`.
  std::string explanation;
  std::string notes;
  /// Where each key first stands in the file that the step was read from.
  std::map<std::string, int> lines;

  bool operator==(const LessonStep& other) const;
};

struct Lesson {
  std::string title;
  std::vector<LessonStep> steps;

  bool operator==(const Lesson&) const = default;
};

constexpr size_t kMaxLessonBytes = kMiB;
constexpr size_t kMaxLessonSteps = 200;
constexpr size_t kMaxChoices = 6;

/// Throws InputError with the line and the cause.
Lesson parseLesson(std::string_view text);
std::string writeLesson(const Lesson& lesson);

/// The ids of the lessons that ship, in teaching order.
const std::vector<std::string>& shippedLessonIds();
/// Empty for any other id.
std::optional<Lesson> shippedLesson(const std::string& id);

/// Translates a step's text, and replaces each {key} by that fact of the result on show.
/// A key that the result lacks becomes a dash, and is added to `missing`.
std::string filledIn(const std::string& text, const Presentation& shown, std::vector<std::string>* missing = nullptr);

}  // namespace wb
