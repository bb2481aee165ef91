#include "gpu/analysis/warp_access.h"

#include <algorithm>
#include <set>

#include "gpu/base/errors.h"
#include "gpu/base/text.h"

namespace wb {
namespace {

bool pairsShareElements(const WarpAccess& access, int partnerBit) {
  for (int lane = 0; lane < kWarpSize; ++lane) {
    if (access.indices[lane] != access.indices[lane ^ partnerBit]) return false;
  }
  return true;
}

/// A pass delivers 128 bytes: 32 words, 16 pairs or 8 quads. Twice the lanes fit when neighbours want the same element.
int lanesServedTogether(const WarpAccess& access) {
  if (access.elementBytes <= kBankBytes) return kWarpSize;
  const int lanes = kBanks * kBankBytes / access.elementBytes;
  return pairsShareElements(access, 1) || pairsShareElements(access, 2) ? 2 * lanes : lanes;
}

}  // namespace

WarpAccess parseAccess(MemorySpace space, std::string_view expression, int elementBytes, int blockWidth) {
  if (elementBytes < 1 || elementBytes > 16 || (elementBytes & (elementBytes - 1)) != 0) {
    throw InputError(say("An element has 1, 2, 4, 8 or 16 bytes, not {}", elementBytes));
  }
  const std::int64_t capacity = space == MemorySpace::Shared ? kLargestSharedBytes : kLargestGlobalBytes;
  return {evaluateIndexExpression(expression, capacity / elementBytes - 1, blockWidth), elementBytes};
}

SectorUse sectorsOf(const WarpAccess& access) {
  std::set<std::int64_t> sectors;
  std::set<std::int64_t> lines;
  for (int lane = 0; lane < kWarpSize; ++lane) {
    sectors.insert(access.address(lane) / kSectorBytes);
    lines.insert(access.address(lane) / kLineBytes);
  }
  const std::set elements(access.indices.begin(), access.indices.end());
  return {{sectors.begin(), sectors.end()},
          {lines.begin(), lines.end()},
          static_cast<int>(elements.size()) * access.elementBytes};
}

BankSchedule scheduleBanks(const WarpAccess& access) {
  BankSchedule schedule;
  schedule.lanesPerGroup = lanesServedTogether(access);
  for (int first = 0; first < kWarpSize; first += schedule.lanesPerGroup) {
    // Elements are aligned, so two that collide in one bank collide in all of theirs: the first word decides.
    std::array<std::vector<std::int64_t>, kBanks> wordsOfBank;
    int depth = 0;
    for (int lane = first; lane < first + schedule.lanesPerGroup; ++lane) {
      const std::int64_t word = access.address(lane) / kBankBytes;
      std::vector<std::int64_t>& queue = wordsOfBank[word % kBanks];
      const auto place = static_cast<int>(std::ranges::find(queue, word) - queue.begin());
      if (place == std::ssize(queue)) queue.push_back(word);
      schedule.passOfLane[lane] = schedule.passes + place;
      depth = std::max(depth, place + 1);
    }
    schedule.passes += depth;
  }
  return schedule;
}

}  // namespace wb
