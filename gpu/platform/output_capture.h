#pragma once

#include <functional>
#include <string>

namespace wb {

/// Runs `work` and returns what it wrote to the C standard output.
std::string captureStandardOutput(const std::function<void()>& work);

}  // namespace wb
