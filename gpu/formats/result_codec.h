#pragma once

#include <nlohmann/json_fwd.hpp>

#include "gpu/base/monitor.h"
#include "gpu/model/result.h"

namespace wb {

/// One result as bytes, as it stands in a .warpboard file and travels from the runner. See docs/files.md.
std::string encodeResult(const Result& result);
/// Throws InputError unless the bytes are a whole, well-formed result.
Result decodeResult(std::string_view bytes, const Monitor& monitor = {});

/// All of a result but its spans and series, as JSON.
std::string describeResult(const Result& result);
Result resultFromDescription(const nlohmann::json& description);

}  // namespace wb
