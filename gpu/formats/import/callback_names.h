#pragma once

#include <string_view>

namespace wb {

/// The text of one of this folder's lists of API names, by its path in the repository.
std::string_view callbackNames(std::string_view path);

}  // namespace wb
