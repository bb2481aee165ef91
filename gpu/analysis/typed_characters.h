#pragma once

#include <string>
#include <string_view>

namespace wb {

/// Undoes what word processors and Chinese keyboards do to code: full-width characters, typographic operators and
/// every kind of space each become their one ASCII character. Anything else stays as it is.
std::string withPlainCharacters(std::string_view text);
/// Without the blanks and semicolons at its end, which come from the habit of ending a statement.
std::string_view withoutFinalSemicolon(std::string_view text);

}  // namespace wb
