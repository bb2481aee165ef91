#include "gpu/emulator/device/checks/race_plan.h"

#include <algorithm>
#include <bit>

namespace wb::emulator {

std::optional<std::uint32_t> raceCellShift(const Program& program, Space space, OriginMask origins, OriginMask placed) {
  bool written = false;
  bool unprotected = false;
  std::uint8_t smallest = 16;
  for (const Site& site : program.sites) {
    if (site.space != space && site.space != Space::Generic) continue;
    const bool anywhere = (site.origins & kAnyOrigin) != 0 || (site.origins & placed) == 0;
    if (!anywhere && (site.origins & origins) == 0) continue;
    written = written || site.kind != AccessKind::Load;
    unprotected = unprotected || site.strength != Strength::Strong;
    smallest = std::min(smallest, site.bytes);
  }
  if (!written || !unprotected) return std::nullopt;
  return std::countr_zero(smallest);
}

}  // namespace wb::emulator
