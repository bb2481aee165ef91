#pragma once

#include "gpu/emulator/device/launch.h"

/// Where each kind of memory lies among generic addresses. Linux maps nothing of a process here, so the host faults on
/// them as it would with a GPU.
namespace wb::emulator {

struct Window {
  Address begin, end;

  [[nodiscard]] constexpr bool holds(Address address) const { return address >= begin && address < end; }
};

constexpr Window kSharedWindow{0x2000'0000'0000, 0x2001'0000'0000};
constexpr Window kLocalWindow{0x2002'0000'0000, 0x2003'0000'0000};
constexpr Window kParameterWindow{0x2004'0000'0000, 0x2005'0000'0000};
constexpr Window kCodeWindow{0x2006'0000'0000, 0x2007'0000'0000};
constexpr Window kHeapWindow{0x2100'0000'0000, 0x2200'0000'0000};
constexpr Window kDeviceWindow{0x2200'0000'0000, 0x5000'0000'0000};

/// Each shared array lies in the middle of a mebibyte of its own, so an address alone says which one it overruns.
constexpr int kSharedArrayShift = 20;
constexpr std::uint32_t kMostSharedArrays = 4000;
constexpr std::uint32_t sharedArrayAddress(std::uint32_t array) { return (2 * array + 3) << (kSharedArrayShift - 1); }
/// Past the last array for an address near none.
constexpr std::uint64_t sharedArrayAt(std::uint64_t address) { return (address >> kSharedArrayShift) - 1; }

}  // namespace wb::emulator
