#pragma once

#include <functional>
#include <map>

#include "gpu/emulator/device/code/flow_graph.h"

namespace wb::emulator {

/// ptxas joins neighbouring accesses to shared memory into one wide access, where it can tell that this is aligned.
/// That changes their bank conflicts. Gives, for each instruction concerned, the bytes to count it with: those of the
/// wide access for one of a group, and 0 for the others. `offsetOf` gives a shared array's place in the block's memory.
std::map<std::uint32_t, std::uint8_t> joinedSharedAccesses(
    const Function& function, const FlowGraph& graph, const std::function<std::uint64_t(const Operand&)>& offsetOf);

}  // namespace wb::emulator
