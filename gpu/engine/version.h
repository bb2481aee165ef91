#pragma once

#include <string>

namespace wb {

/// The release, and a digest of the protocol and the experiments. A window and its runner must have the same.
const std::string& version();

}  // namespace wb
