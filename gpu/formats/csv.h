#pragma once

#include <string>
#include <string_view>

namespace wb {

/// Text as one quoted cell. A spreadsheet would run a cell that starts like a formula; an apostrophe keeps it text.
inline std::string csvCell(std::string_view text) {
  const bool likeFormula = !text.empty() && std::string_view("=+-@\t\r").find(text[0]) != std::string_view::npos;
  std::string quoted = likeFormula ? "\"'" : "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace wb
