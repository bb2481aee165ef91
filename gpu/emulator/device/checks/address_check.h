#pragma once

#include "gpu/emulator/device/checks/faults.h"

/// Each of these words one kind of wrong address. Those that a GPU survives let the launch go on without the access;
/// the others throw Halt.
namespace wb::emulator {

struct LaneAccess {
  const Site& site;
  ThreadId thread;
  Address address;
};

/// `region` is the array that the address lies nearest to.
void reportOverrun(FaultLog& faults, const LaneAccess& access, const Region& region);
[[noreturn]] void reportMisaligned(FaultLog& faults, const LaneAccess& access, const Region* region);
[[noreturn]] void reportLocalOverrun(FaultLog& faults, const LaneAccess& access);
[[noreturn]] void reportConstantWrite(FaultLog& faults, const LaneAccess& access, const Region& region);
/// For an address that is near no array.
[[noreturn]] void reportStray(FaultLog& faults, const LaneAccess& access, const std::optional<FreedAllocation>& freed);
[[noreturn]] void reportBadCall(FaultLog& faults, ThreadId thread, LineId line);
[[noreturn]] void reportBadFree(FaultLog& faults, ThreadId thread, LineId line);

}  // namespace wb::emulator
