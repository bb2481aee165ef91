#pragma once

#include <string>

namespace wb {

/// A scenario as the CUDA calls that it stands for: one .cu file that needs nothing but the toolkit.
std::string standaloneProgram(const std::string& scenarioText);

}  // namespace wb
