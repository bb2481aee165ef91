#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

// A lesson's text as "key: value" fields, each with the lines that it came from.
namespace wb {

/// In the order in which they are written.
constexpr std::array<std::string_view, 21> kLessonKeys{"lesson",       "step",          "show",
                                                       "scenario",     "gpu",           "set",
                                                       "sweep",        "baseline-show", "baseline-scenario",
                                                       "baseline-gpu", "baseline-set",  "picture",
                                                       "view",         "zoom",          "stage",
                                                       "question",     "choice",        "answer",
                                                       "expect",       "explain",       "notes"};

struct LessonField {
  std::string key;
  std::string value;
  std::vector<size_t> lines{};  ///< From 0. Comments and empty lines between them are not the field's.
  std::string indent{};         ///< What stands before the key.
  std::string lead{};           ///< What stands before the value: the indent, the key and the colon, as typed.

  [[nodiscard]] int lineNumber() const { return static_cast<int>(lines.front()) + 1; }
};

/// Throws InputError for a line that is no field, no continuation and no comment.
std::vector<LessonField> fieldsOf(std::string_view text);
/// The fields from each "step:" up to the next.
std::vector<std::vector<LessonField>> fieldsByStep(std::string_view text);
/// The line of a key in a step, or failing that of the step itself.
int lineOfKey(std::string_view text, size_t step, std::string_view key);

/// Without blanks of any kind at its ends: word processors and Chinese keyboards bring wide and no-break ones.
std::string_view withoutBlanks(std::string_view text);
/// The name in a "set:" field's NAME=VALUE.
std::string settingNameIn(const std::string& value);

}  // namespace wb
