#pragma once

#include <deque>

#include "gpu/emulator/device/execution/worker.h"

/// Adds up what the workers of a launch have gathered.
namespace wb::emulator {

KernelCounts countsOf(const Grid& grid, const std::deque<Worker>& workers);
std::vector<Footprint> footprintsOf(const std::deque<Worker>& workers);

}  // namespace wb::emulator
