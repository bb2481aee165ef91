#pragma once

#include "gpu/emulator/device/checks/faults.h"

namespace wb::emulator {

/// A thread at the instruction that ends a basic block.
struct ThreadAt {
  ThreadId thread;
  const BasicBlock* block = nullptr;
};

/// For two threads that wait at a barrier of the whole block.
void checkSameBarrier(FaultLog& faults, const ThreadAt& first, const ThreadAt& second);
/// For a barrier that completes although `other` has accessed memory in the later basic block `position`.
void checkNotSkipped(FaultLog& faults, const ThreadAt& waiting, ThreadId other, std::uint32_t position);
/// For threads that wait at barriers of which none can complete. Throws Halt.
[[noreturn]] void reportDeadlock(FaultLog& faults, const std::vector<ThreadAt>& waiting);

void reportCallerOutsideMask(FaultLog& faults, const ThreadAt& caller, LaneMask mask);
/// `absent.block` is null for a thread that went past the primitive.
void reportAbsentMember(FaultLog& faults, const ThreadAt& caller, LaneMask mask, const ThreadAt& absent);
/// Whether a lane at `position` has gone past the primitive that ends `primitive`, to do more than return.
bool hasGonePast(const Program& program, std::uint32_t primitive, std::uint32_t position);

}  // namespace wb::emulator
