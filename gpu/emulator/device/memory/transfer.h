#pragma once

#include "gpu/emulator/device/code/program.h"
#include "gpu/emulator/device/memory/access_shape.h"

/// Moves the data of a load or store between memory and registers. `lowest` points at the lowest byte accessed.
namespace wb::emulator {

void loadLanes(const Op& op, const Site& site, const Registers& registers, const std::byte* lowest,
               const AccessShape& shape);
void storeLanes(const Op& op, const Site& site, const Registers& registers, std::byte* lowest,
                const AccessShape& shape);

/// What one lane loads or stores, from the first byte on.
using LaneBytes = std::array<std::byte, 16>;
LaneBytes storedBy(const Op& op, const Site& site, const Registers& registers, int lane);
void loadInto(const Op& op, const Site& site, const Registers& registers, int lane, const LaneBytes& bytes);

inline std::uint64_t valueOfLane(const Registers& registers, Ref ref, bool wide, int lane) {
  return wide ? registers.at<std::uint64_t>(ref)[lane] : registers.at<std::uint32_t>(ref)[lane];
}

inline void setLane(const Registers& registers, Ref ref, bool wide, int lane, std::uint64_t value) {
  if (wide) {
    registers.at<std::uint64_t>(ref)[lane] = value;
  } else {
    registers.at<std::uint32_t>(ref)[lane] = static_cast<std::uint32_t>(value);
  }
}

inline void setPredicate(const Registers& registers, Ref ref, LaneMask lanes, LaneMask value) {
  LaneMask& predicate = *registers.at<LaneMask>(ref);
  predicate = (predicate & ~lanes) | (value & lanes);
}

}  // namespace wb::emulator
