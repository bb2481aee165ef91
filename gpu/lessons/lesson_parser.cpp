#include "gpu/base/errors.h"
#include "gpu/base/text.h"
#include "gpu/formats/typed_text.h"
#include "gpu/lessons/lesson.h"
#include "gpu/predictor/scenario.h"

namespace wb {
namespace {

struct Field {
  std::string key;
  std::string value;
  int line;
};

[[noreturn]] void failAt(int line, const std::string& cause) { throw mistakeAt({line, 1}, cause); }

constexpr std::array<std::string_view, 11> kKeys{"lesson",   "step",   "show",   "set",     "scenario", "picture",
                                                 "question", "choice", "answer", "explain", "notes"};

/// Splits "key: value". Chinese keyboards type a wide colon.
std::optional<Field> fieldIn(std::string_view line, int number) {
  constexpr std::string_view wideColon = "：";
  const size_t colon = std::min(line.find(':'), line.find(wideColon));
  if (colon == std::string_view::npos) return std::nullopt;
  return Field{lowercase(trimmed(line.substr(0, colon))),
               std::string(trimmed(line.substr(colon + (line[colon] == ':' ? 1 : wideColon.size())))), number};
}

std::vector<Field> fieldsOf(std::string_view text) {
  std::vector<Field> fields;
  requireUtf8(text);
  int number = 0;
  for (const std::string_view line : linesOf(text)) {
    ++number;
    const std::string_view content = trimmed(line);
    if (content.empty() || content[0] == '#') continue;
    const std::optional<Field> field = fieldIn(content, number);
    const bool indented = line[0] == ' ' || line[0] == '\t';
    if (field && std::ranges::find(kKeys, field->key) != kKeys.end()) {
      fields.push_back(*field);
    } else if (!fields.empty() && (content[0] == '|' || indented)) {
      std::string& value = fields.back().value;
      const bool barred = content[0] == '|';
      if (!value.empty()) value += barred || fields.back().key == "scenario" ? "\n" : " ";
      value += barred ? content.substr(content.starts_with("| ") ? 2 : 1) : content;
    } else {
      failAt(number, say("\"{}\" starts with none of: {}. Indent a line to continue the one before",
                         shortened(content, 30), joined({kKeys.begin(), kKeys.end()})));
    }
  }
  return fields;
}

class StepReader {
 public:
  explicit StepReader(LessonStep& step) : step_(step) {}

  void read(const Field& field) {
    step_.lines.emplace(field.key == "answer" ? "choice" : field.key, field.line);
    if (field.key == "set") return settings_.push_back(field);
    if (field.key == "choice" || field.key == "answer") return addChoice(field);
    std::string& text = field.key == "show"       ? step_.experiment
                        : field.key == "scenario" ? step_.scenario
                        : field.key == "picture"  ? step_.picture
                        : field.key == "question" ? step_.question
                        : field.key == "explain"  ? step_.explanation
                                                  : step_.notes;
    if (!text.empty()) throw InputError(say("this step already has \"{}:\"", field.key));
    text = field.key == "show" || field.key == "picture" ? lowercase(field.value) : field.value;
    if (field.key == "show") experimentNamed(text);
    if (field.key == "scenario") parseScenario(text);
  }

  void finish() {
    if (step_.experiment.empty() == step_.scenario.empty())
      failAt(step_.lines["step"], say("a step needs either \"show:\" or \"scenario:\""));
    for (const Field& field : settings_) {
      try {
        if (step_.experiment.empty()) throw InputError(say("a scenario has no settings"));
        const Experiment& experiment = experimentNamed(step_.experiment);
        const auto [name, value] = splitSetting(field.value);
        const std::string& known = experiment.parameter(name).name;
        if (step_.settings.contains(known)) throw InputError(say("this step already has \"{}:\"", "set: " + known));
        step_.settings[known] = value;
        step_.settings[known] = experiment.settings(step_.settings).at(known);
      } catch (const InputError& error) {
        failAt(field.line, error.what());
      }
    }
  }

 private:
  void addChoice(const Field& field) {
    if (step_.choices.size() == kMaxChoices) throw InputError(say("the limit is {} choices", kMaxChoices));
    if (field.key == "answer" && step_.answer >= 0) throw InputError(say("this step already has \"{}:\"", field.key));
    if (field.key == "answer") step_.answer = static_cast<int>(step_.choices.size());
    step_.choices.push_back(field.value);
  }

  LessonStep& step_;
  std::vector<Field> settings_;
};

}  // namespace

Lesson parseLesson(std::string_view text) {
  const std::vector<Field> fields = fieldsOf(text);
  if (fields.empty() || fields[0].key != "lesson")
    failAt(fields.empty() ? 1 : fields[0].line, say("a lesson starts with \"lesson:\" and its title"));
  Lesson lesson{fields[0].value, {}};
  for (auto field = fields.begin() + 1; field != fields.end();) {
    if (field->key != "step")
      failAt(field->line, say("\"{}:\" does not belong here; \"step:\" must come first", field->key));
    if (lesson.steps.size() == kMaxLessonSteps) failAt(field->line, say("the limit is {} steps", kMaxLessonSteps));
    LessonStep& step = lesson.steps.emplace_back();
    step.title = field->value;
    step.lines["step"] = field->line;
    StepReader reader(step);
    for (++field; field != fields.end() && field->key != "step" && field->key != "lesson"; ++field) {
      try {
        reader.read(*field);
      } catch (const InputError& error) {
        failAt(field->line, field->key == "scenario" ? say("in this scenario: {}", error.what()) : error.what());
      }
    }
    reader.finish();
  }
  return lesson;
}

}  // namespace wb
