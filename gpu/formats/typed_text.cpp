#include "gpu/formats/typed_text.h"

#include <simdjson.h>

#include "gpu/base/text.h"

namespace wb {

void requireUtf8(std::string_view text) {
  int number = 0;
  for (const std::string_view line : linesOf(text)) {
    ++number;
    if (line.find('\0') != std::string_view::npos || !simdjson::validate_utf8(line))
      throw mistakeAt({number, 1}, say("this is not UTF-8 text; save the file as UTF-8"));
  }
}

}  // namespace wb
