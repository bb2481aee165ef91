#pragma once

#include "gpu/engine/staging.h"
#include "tests/support/testing.h"

namespace wb::test {

/// A lesson as a lecturer typed it.
inline std::string typedText(const std::string& name) {
  return readFile(sourcePath("tests/lessons/typed/" + name + ".lesson"), kMiB);
}
inline LessonStep typedStep(const std::string& name) { return parseLesson(typedText(name)).steps.at(0); }
/// The only step of a lesson that shows `pipeline` and has these further lines.
inline LessonStep stepWith(const std::string& lines) {
  return parseLesson("lesson: A\nstep: B\nshow: pipeline\n" + lines).steps.at(0);
}

/// What the editor flags, with the lines. Throws InputError for a text that is no lesson.
inline std::vector<std::string> flawsIn(const std::string& text) {
  Engine engine(RunnerStart::Cold);
  const Lesson lesson = parseLesson(text);
  const auto flaws = LessonChecker(engine, GpuProfile::load("h200")).check(lesson);
  std::vector<std::string> messages;
  for (size_t step = 0; step < flaws.size(); ++step) {
    for (const StepFlaw& flaw : flaws[step]) messages.emplace_back(flaw.asError(lesson, step).what());
  }
  return messages;
}

}  // namespace wb::test
