#pragma once

#include <nlohmann/json.hpp>

namespace wb {

using Json = nlohmann::json;

/// Names from traces can hold any bytes; what is not UTF-8 becomes U+FFFD.
inline std::string dumped(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace wb
