#include "gpu/emulator/device/memory/shape_cache.h"

#include <algorithm>
#include <optional>

namespace wb::emulator {
namespace {

constexpr PerLane<std::uint32_t> kLaneFactors = [] {
  PerLane<std::uint32_t> factors{};
  std::uint64_t state = 1;
  for (std::uint32_t& factor : factors) {
    state = state * 6364136223846793005 + 1442695040888963407;
    factor = static_cast<std::uint32_t>(state >> 32) | 1;
  }
  return factors;
}();

template <typename Word>
bool allEqual(const Word* values, LaneMask lanes) {
  const Word first = values[firstLane(lanes)];
  Word strays = 0;
  for (Word lane = 0; lane < kLanes; ++lane) strays |= (values[lane] ^ first) & ifActive(lanes, lane);
  return strays == 0;
}

/// Returns a hash of the offsets, or nothing if they are too large.
template <typename Word>
std::optional<std::uint32_t> takeOffsets(const Word* addresses, LaneMask lanes, PerLane<std::uint32_t>& offsets) {
  Word lowest = ~Word{0};
  for (Word lane = 0; lane < kLanes; ++lane) lowest = std::min(lowest, addresses[lane] | ~ifActive(lanes, lane));
  Word allBits = 0;
  alignas(64) PerLane<std::uint32_t> found;
  for (Word lane = 0; lane < kLanes; ++lane) {
    const Word offset = (addresses[lane] - lowest) & ifActive(lanes, lane);
    allBits |= offset;
    found[lane] = static_cast<std::uint32_t>(offset);
  }
  if (allBits >> 31 != 0) return std::nullopt;
  std::uint32_t hash = lanes;
  for (size_t lane = 0; lane < kLanes; ++lane) hash += found[lane] * kLaneFactors[lane];
  offsets = found;
  return hash;
}

WB_FOR_EACH_CPU std::optional<std::uint32_t> offsetsOf(const std::uint64_t* addresses, LaneMask lanes,
                                                       PerLane<std::uint32_t>& offsets) {
  return takeOffsets(addresses, lanes, offsets);
}

WB_FOR_EACH_CPU std::optional<std::uint32_t> offsetsOf(const std::uint32_t* addresses, LaneMask lanes,
                                                       PerLane<std::uint32_t>& offsets) {
  return takeOffsets(addresses, lanes, offsets);
}

}  // namespace

WB_FOR_EACH_CPU bool isUniform(const std::uint64_t* values, LaneMask lanes) { return allEqual(values, lanes); }
WB_FOR_EACH_CPU bool isUniform(const std::uint32_t* values, LaneMask lanes) { return allEqual(values, lanes); }

template <typename Word>
AccessShape* ShapeCache::findShape(const Word* addresses, LaneMask lanes, std::uint32_t form) {
  alignas(64) PerLane<std::uint32_t> offsets;
  const std::optional<std::uint32_t> hash = offsetsOf(addresses, lanes, offsets);
  if (!hash) return nullptr;
  AccessShape& shape = shapes_[(*hash + (std::uint64_t{form} << 32)) * 0x9e3779b97f4a7c15 >> (64 - kIndexBits)];
  if (shape.lanes == lanes && shape.form == form && shape.offsets == offsets) return &shape;
  AccessShape& vacant = vacate(shape);
  vacant.assign(offsets, lanes, form);
  return &vacant;
}

AccessShape& ShapeCache::vacate(AccessShape& place) {
  if (!place.remembered) return place;
  if (sparesUsed_ < kSpare) return shapes_[kIndexed + sparesUsed_++];
  beforeForgetting();
  for (AccessShape& shape : shapes_) shape.remembered = false;
  sparesUsed_ = 0;
  return place;
}

AccessShape* ShapeCache::find(const std::uint64_t* addresses, LaneMask lanes, std::uint32_t form) {
  return findShape(addresses, lanes, form);
}

AccessShape* ShapeCache::find(const std::uint32_t* addresses, LaneMask lanes, std::uint32_t form) {
  return findShape(addresses, lanes, form);
}

}  // namespace wb::emulator
