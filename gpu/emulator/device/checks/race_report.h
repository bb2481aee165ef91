#pragma once

#include "gpu/emulator/device/checks/faults.h"

namespace wb::emulator {

struct RaceSide {
  const Site& site;
  ThreadId thread;
};

void reportRace(FaultLog& faults, const Region& region, std::uint64_t offset, const RaceSide& earlier,
                const RaceSide& later);

}  // namespace wb::emulator
