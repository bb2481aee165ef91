#pragma once

#include "gpu/emulator/device/checks/faults.h"

namespace wb::emulator {

/// For a read that may cover bytes that nothing wrote. The padding of a structure that is only copied does not count.
void checkInitialised(FaultLog& faults, const Access& access, std::uint64_t block);

}  // namespace wb::emulator
