#include "gpu/lessons/lesson.h"

#include <utility>

#include "gpu/base/errors.h"
#include "gpu/base/text.h"
#include "gpu/platform/files.h"
#include "gpu/platform/host.h"

namespace wb {

bool LessonStep::operator==(const LessonStep& other) const {
  const auto content = [](const LessonStep& step) {
    return std::tie(step.title, step.experiment, step.settings, step.scenario, step.picture, step.question,
                    step.choices, step.answer, step.explanation, step.notes);
  };
  return content(*this) == content(other);
}

std::string writeLesson(const Lesson& lesson) {
  std::string text;
  const auto field = [&](std::string_view key, const std::string& value, bool always = false) {
    if (value.empty() && !always) return;
    text.append(key).append(":");
    // Further lines start with a bar, which keeps their breaks and stops them from being read as fields.
    bool first = key != "scenario";
    for (const std::string_view line : linesOf(value)) {
      text.append(std::exchange(first, false) ? "" : "\n  |").append(line.empty() ? "" : " ").append(line);
    }
    text += '\n';
  };
  field("lesson", lesson.title, true);
  for (const LessonStep& step : lesson.steps) {
    text += '\n';
    field("step", step.title, true);
    field("show", step.experiment);
    for (const auto& [name, value] : step.settings) field("set", fmt::format("{}={}", name, value));
    field("scenario", step.scenario);
    field("picture", step.picture);
    field("question", step.question);
    for (int i = 0; i < std::ssize(step.choices); ++i)
      field(i == step.answer ? "answer" : "choice", step.choices[i], true);
    field("explain", step.explanation);
    field("notes", step.notes);
  }
  return text;
}

const std::vector<std::string>& shippedLessonIds() {
  static const std::vector<std::string> ids{"host-and-device", "streams-and-overlap", "memory-access", "warps-and-sms"};
  return ids;
}

std::optional<Lesson> shippedLesson(const std::string& id) {
  if (std::ranges::find(shippedLessonIds(), id) == shippedLessonIds().end()) return std::nullopt;
  return parseLesson(readFile(installedPath("share/warpboard/lessons/" + id + ".lesson"), kMaxLessonBytes));
}

std::string filledIn(const std::string& text, const Presentation& shown, std::vector<std::string>* missing) {
  std::string filled = translated(text);
  for (size_t open = filled.find('{'); open != std::string::npos; open = filled.find('{', open + 1)) {
    // Braces around anything but a key, as in a line of C, are ordinary text.
    const size_t close = filled.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-", open + 1);
    if (close == std::string::npos || filled[close] != '}' || filled[open + 1] < 'a' || close == open + 1) continue;
    const std::string key = filled.substr(open + 1, close - open - 1);
    const auto fact = std::ranges::find(shown.facts, key, &Fact::key);
    if (fact == shown.facts.end() && missing != nullptr) missing->push_back(key);
    filled.replace(open, close - open + 1, fact != shown.facts.end() ? fact->value : "–");
  }
  return filled;
}

}  // namespace wb
