#pragma once

#include <set>

#include "gpu/lessons/lesson.h"

namespace wb {

using FactKeys = std::set<std::string>;

/// Replaces each {key} of a fact by its value, and each of `absent`, which this result lacks, by a dash.
/// All other braces are text.
std::string filledIn(const std::string& text, const std::vector<Fact>& facts, const FactKeys& absent = {});
/// What looks meant as a {key}. Braces that hang on a name, as in `dim3 grid{n}`, do not.
FactKeys keysQuotedIn(const std::string& text);
/// The texts of a step that may quote facts, each with the key of its field.
std::vector<std::pair<const char*, std::string>> quotingTextsOf(const LessonStep& step);

}  // namespace wb
