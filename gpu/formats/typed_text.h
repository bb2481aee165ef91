#pragma once

#include <string_view>

namespace wb {

/// Throws InputError, naming the first line of a typed file that is not UTF-8 text.
void requireUtf8(std::string_view text);

}  // namespace wb
