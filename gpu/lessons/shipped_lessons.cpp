#include "gpu/base/text.h"
#include "gpu/lessons/lesson.h"
#include "gpu/platform/files.h"
#include "gpu/platform/host.h"

namespace wb {
namespace {

/// In the order of their ids.
const std::vector<Lesson>& shippedLessons() {
  static const std::vector<Lesson> lessons = [] {
    std::vector<Lesson> all;
    for (const std::string& id : shippedLessonIds())
      all.push_back(parseLesson(readFile(installedPath("share/warpboard/lessons/" + id + ".lesson"), kMaxLessonBytes)));
    return all;
  }();
  return lessons;
}

constexpr std::array kSentences{&LessonStep::question, &LessonStep::explanation, &LessonStep::notes};

/// The shipped steps with which `step` shares a whole sentence. A title or a choice alone, such as "Graphs" or "Yes",
/// may be anyone's.
std::vector<LessonStep> originalsOf(const LessonStep& step) {
  const Experiment* experiment = findExperiment(step.subject.experiment);
  if (experiment == nullptr) return {};
  std::vector<LessonStep> originals(1);
  originals[0].title = experiment->name;
  originals[0].question = experiment->question;
  originals[0].explanation = experiment->explanation;
  for (const Lesson& lesson : shippedLessons()) {
    std::ranges::copy_if(lesson.steps, std::back_inserter(originals),
                         [&](const LessonStep& each) { return each.subject.experiment == experiment->id; });
  }
  std::erase_if(originals, [&](const LessonStep& original) {
    return std::ranges::none_of(kSentences,
                                [&](auto text) { return !(step.*text).empty() && step.*text == original.*text; });
  });
  return originals;
}

}  // namespace

const std::vector<std::string>& shippedLessonIds() {
  static const std::vector<std::string> ids{"host-and-device", "streams-and-overlap", "memory-access", "warps-and-sms"};
  return ids;
}

std::optional<Lesson> shippedLesson(const std::string& id) {
  const auto found = std::ranges::find(shippedLessonIds(), id);
  if (found == shippedLessonIds().end()) return std::nullopt;
  return shippedLessons().at(static_cast<size_t>(found - shippedLessonIds().begin()));
}

LessonStep asShown(const LessonStep& step) {
  LessonStep shown = step;
  for (const LessonStep& original : originalsOf(step)) {
    if (step.title == original.title) shown.title = translated(step.title);
    for (const auto text : kSentences) {
      if (step.*text == original.*text) shown.*text = translated(step.*text);
    }
    // All choices or none, so that they are in one language.
    const auto isOriginal = [&](const std::string& choice) { return std::ranges::count(original.choices, choice) > 0; };
    if (std::ranges::all_of(step.choices, isOriginal))
      std::ranges::transform(step.choices, shown.choices.begin(), translated);
    const bool sameQuiz = step.question == original.question && step.answer >= 0 && original.answer >= 0 &&
                          step.choices[step.answer] == original.choices[original.answer];
    if (sameQuiz && step.expectation.empty()) shown.expectation = original.expectation;
  }
  return shown;
}

std::string titleAsShown(const Lesson& lesson) {
  const bool shipped = std::ranges::count(shippedLessons(), lesson.title, &Lesson::title) > 0 &&
                       std::ranges::any_of(lesson.steps, [](const auto& step) { return !originalsOf(step).empty(); });
  return shipped ? translated(lesson.title) : lesson.title;
}

}  // namespace wb
