#pragma once

#include <vector>

#include "gpu/emulator/device/code/flow_graph.h"
#include "gpu/emulator/device/code/program.h"

namespace wb::emulator {

/// Gives the frame's registers their offsets, and returns its size. Until then the offset of a Ref into the frame is an
/// index of `storages`. Registers that are never live together share a place, which keeps a warp in the CPU's cache.
/// The routine's blocks are the last of the program's, one for each node of `graph`.
std::uint32_t layOutFrame(Program& program, const FlowGraph& graph, const std::vector<Storage>& storages);

}  // namespace wb::emulator
