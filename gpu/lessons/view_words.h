#pragma once

#include <string>

#include "gpu/model/trace.h"
#include "gpu/present/view.h"

// The values of a step's "view:" and "zoom:". Reading throws InputError.
namespace wb {

/// "engines, callouts": how the options differ from the defaults.
std::string wordsOf(const ViewOptions& options);
ViewOptions viewOptionsIn(const std::string& words);

/// "1.5ms to 3ms"
std::string wordsOf(Interval zoom);
Interval zoomIn(const std::string& words);

}  // namespace wb
