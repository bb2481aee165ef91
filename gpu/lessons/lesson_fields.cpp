#include "gpu/lessons/lesson_fields.h"

#include <algorithm>
#include <optional>

#include "gpu/analysis/typed_characters.h"
#include "gpu/base/text.h"
#include "gpu/formats/typed_text.h"

namespace wb {
namespace {

/// These start a field however far they are indented. Under a text, the other keys are words of that text: older
/// lessons may have a line that goes on with "view:" or "expect:".
constexpr std::array<std::string_view, 11> kKeysAtAnyDepth{
    "lesson", "step", "show", "set", "scenario", "picture", "question", "choice", "answer", "explain", "notes"};
constexpr std::array<std::string_view, 5> kProseKeys{"question", "choice", "answer", "explain", "notes"};
constexpr std::array<std::string_view, 10> kDirectives{"pragma", "include", "define", "undef", "if",
                                                       "ifdef",  "ifndef",  "elif",   "else",  "endif"};

bool isOneOf(const auto& words, std::string_view word) { return std::ranges::find(words, word) != words.end(); }
bool startsCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }
bool isBlank(std::string_view character) { return trimmed(withPlainCharacters(character)).empty(); }

std::string_view firstCharacterOf(std::string_view text) {
  size_t end = 1;
  while (end < text.size() && !startsCharacter(text[end])) ++end;
  return text.substr(0, end);
}

std::string_view lastCharacterOf(std::string_view text) {
  size_t start = text.size() - 1;
  while (start > 0 && !startsCharacter(text[start])) --start;
  return text.substr(start);
}

std::string_view indentOf(std::string_view line) {
  std::string_view rest = line;
  while (!rest.empty() && isBlank(firstCharacterOf(rest))) rest.remove_prefix(firstCharacterOf(rest).size());
  return line.substr(0, line.size() - rest.size());
}

std::optional<LessonField> fieldIn(std::string_view line, size_t index) {
  const size_t colon = std::min(line.find(':'), line.find("："));
  if (colon == std::string_view::npos) return std::nullopt;
  std::string key = lowercase(trimmed(withPlainCharacters(line.substr(0, colon))));
  if (!isOneOf(kLessonKeys, key)) return std::nullopt;
  const std::string_view rest = line.substr(colon + firstCharacterOf(line.substr(colon)).size());
  return LessonField{std::move(key),
                     std::string(withoutBlanks(rest)),
                     {index},
                     std::string(indentOf(line)),
                     std::string(line.substr(0, line.size() - rest.size() + indentOf(rest).size()))};
}

bool isDirective(std::string_view content) {
  return content.starts_with('#') && isOneOf(kDirectives, content.substr(1, content.find_first_of(" \t<\"(") - 1));
}

bool isBarred(std::string_view content) { return content.starts_with('|') || content.starts_with("｜"); }

/// Adds the lines after a field's first to its value.
void joinLines(LessonField& field, const std::vector<std::string_view>& lines) {
  // Prose flows together. Code keeps its lines, and their indentation relative to the first of them.
  const bool code = std::ranges::any_of(field.lines, [&](size_t i) { return isDirective(withoutBlanks(lines[i])); });
  const bool flows = !code && !field.key.ends_with("scenario");
  for (size_t i = 1; i < field.lines.size(); ++i) {
    const std::string_view line = lines[field.lines[i]];
    std::string_view content = withoutBlanks(line);
    const bool barred = isBarred(content);
    if (!field.value.empty()) field.value += flows && !barred ? ' ' : '\n';
    if (barred) {
      content.remove_prefix(firstCharacterOf(content).size());
      if (content.starts_with(' ')) content.remove_prefix(1);
    } else if (const std::string_view margin = indentOf(lines[field.lines[1]]); code && line.starts_with(margin)) {
      field.value += indentOf(line).substr(margin.size());
    }
    field.value += content;
  }
}

}  // namespace

std::string_view withoutBlanks(std::string_view text) {
  text.remove_prefix(indentOf(text).size());
  while (!text.empty() && isBlank(lastCharacterOf(text))) text.remove_suffix(lastCharacterOf(text).size());
  return text;
}

std::string settingNameIn(const std::string& value) {
  const std::string plain = withPlainCharacters(value);
  return lowercase(trimmed(std::string_view(plain).substr(0, plain.find('='))));
}

std::vector<LessonField> fieldsOf(std::string_view text) {
  requireUtf8(text);
  const std::vector<std::string_view> lines = linesOf(text);
  std::vector<LessonField> fields;
  for (size_t index = 0; index < lines.size(); ++index) {
    const std::string_view content = withoutBlanks(lines[index]);
    const size_t depth = indentOf(lines[index]).size();
    const bool underProse =
        !fields.empty() && isOneOf(kProseKeys, fields.back().key) && depth > fields.back().indent.size();
    const bool comment = content.starts_with('#') || (depth == 0 && content.starts_with("＃"));
    if (content.empty() || (comment && !(underProse && isDirective(content)))) continue;
    std::optional<LessonField> field = isBarred(content) ? std::nullopt : fieldIn(lines[index], index);
    if (field && (!underProse || isOneOf(kKeysAtAnyDepth, field->key))) {
      fields.push_back(std::move(*field));
    } else if (!fields.empty() && (isBarred(content) || depth > 0)) {
      fields.back().lines.push_back(index);
    } else {
      throw mistakeAt({static_cast<int>(index) + 1, 1},
                      say("\"{}\" starts with none of: {}. Indent a line to continue the one before",
                          shortened(content, 30), joined({kLessonKeys.begin(), kLessonKeys.end()})));
    }
  }
  for (LessonField& field : fields) joinLines(field, lines);
  return fields;
}

std::vector<std::vector<LessonField>> fieldsByStep(std::string_view text) {
  std::vector<std::vector<LessonField>> steps;
  for (LessonField& field : fieldsOf(text)) {
    if (field.key == "step") steps.emplace_back();
    if (!steps.empty()) steps.back().push_back(std::move(field));
  }
  return steps;
}

int lineOfKey(std::string_view text, size_t step, std::string_view key) {
  const std::vector<LessonField> fields = fieldsByStep(text).at(step);
  const auto found = std::ranges::find(fields, key, &LessonField::key);
  return (found != fields.end() ? *found : fields.front()).lineNumber();
}

}  // namespace wb
