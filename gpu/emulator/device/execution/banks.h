#pragma once

#include "gpu/emulator/device/code/program.h"
#include "gpu/emulator/device/code/specials.h"

namespace wb::emulator {

template <size_t Slots>
inline void compute(const Op& op, const Registers& registers, LaneMask lanes) {
  std::array<void*, Slots> slots;
  for (size_t slot = 0; slot < Slots; ++slot) slots[slot] = registers.at(op.refs[slot]);
  op.compute(slots.data(), lanes, op.detail);
}

/// Computes one of the banks that warps share. `position` is lane 0's.
void fillBank(const Program& program, Bank bank, const Registers& registers, ThreadPosition position);

}  // namespace wb::emulator
