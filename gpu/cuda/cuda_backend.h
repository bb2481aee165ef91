#pragma once

#include <memory>

#include "gpu/runner/server.h"

namespace wb {

std::unique_ptr<Backend> makeCudaBackend(int gpu);

}  // namespace wb
