#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <vector>

#include "gpu/base/errors.h"

namespace wb {

/// The window installs Qt's translator here; the runner stays in English.
using Translator = std::string (*)(const std::string& english);
void setTranslator(Translator translator);
std::string translated(const std::string& english);

/// Marks a literal for translation where it is declared; translated() looks it up where it is shown.
constexpr const char* phrase(const char* english) { return english; }

/// Translates a literal and fills in its {} fields. A translation may reorder them as {1} {0}.
template <typename... Args>
std::string say(const char* english, const Args&... args) {
  return fmt::vformat(translated(english), fmt::make_format_args(args...));
}

std::string_view trimmed(std::string_view text);
std::string lowercase(std::string_view text);
std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");
/// What lies between the separators, empty pieces too. Empty text has none.
std::vector<std::string> piecesOf(std::string_view text, char separator);
/// Lines without their LF, CRLF or CR endings, and without a leading byte-order mark.
std::vector<std::string_view> linesOf(std::string_view text);
/// With `?` for each control character but tabs and line breaks, so that no text from a file can steer a terminal.
std::string harmless(std::string_view text);
/// At most `bytes` of user text for a message, cut between characters, with control characters made visible.
std::string shortened(std::string_view text, size_t bytes = 60);

/// A mistake in a typed file, as "Line 3: cause".
InputError mistakeAt(TextPlace place, const std::string& cause);

}  // namespace wb
