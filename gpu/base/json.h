#pragma once

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace wb {

using Json = nlohmann::json;

/// Names from traces can hold any bytes; what is not UTF-8 becomes U+FFFD.
inline std::string dumped(const Json& json, int indent = -1) {
  std::string text = json.dump(indent, ' ', false, Json::error_handler_t::replace);
  // JSON lets U+0080 to U+009F stand as they are, but a terminal would obey them.
  for (size_t at = text.find('\xC2'); at != std::string::npos; at = text.find('\xC2', at + 1)) {
    const auto code = static_cast<unsigned char>(text[at + 1]);
    if (code <= 0x9F) text.replace(at, 2, fmt::format("\\u{:04x}", code));
  }
  return text;
}

}  // namespace wb
