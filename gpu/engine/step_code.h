#pragma once

#include "gpu/engine/recordings.h"
#include "gpu/lessons/lesson.h"

// The code that a question shows. A step's "code:" lists functions by name and lines by number, "reverse, 19-22", says
// "none", or is the code itself. Without it, that is a scenario's text, or the function that the result is most likely
// about.
namespace wb {

struct CodeLine {
  int number = 0;  ///< In its file; 0 stands for lines that are left out.
  std::string text{};

  bool operator==(const CodeLine&) const = default;
};

/// As many as stay legible on a slide, above its choices.
constexpr size_t kMostCodeLines = 24;

/// A subject's code comes without empty lines, and an experiment's without comments, which would give the answer away.
/// It needs no result. Throws InputError for a name or a line that the code lacks.
std::vector<CodeLine> questionCodeOf(const LessonStep& step, Recordings& recordings);

}  // namespace wb
