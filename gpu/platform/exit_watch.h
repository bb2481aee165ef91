#pragma once

#include <functional>

namespace wb {

/// For a library inside someone else's program. Calls `nowAndThen` ten times a second, and `lastWords` when the
/// process exits or is about to die of a signal that it does not handle. Call it once.
void watchForExit(std::function<void()> nowAndThen, std::function<void()> lastWords);

}  // namespace wb
