#include "gpu/emulator/device/code/specials.h"

#include <algorithm>

namespace wb::emulator {
namespace {

using At = const ThreadPosition&;
using Bits = std::uint64_t;

template <std::uint32_t Extent::* Axis>
Bits threadIndex(At at) {
  return coordinatesOf(at.thread, at.launch->block).*Axis;
}
template <std::uint32_t Extent::* Axis>
Bits blockIndex(At at) {
  return coordinatesOf(at.block, at.launch->grid).*Axis;
}
template <Extent Launch::* Shape, std::uint32_t Extent::* Axis>
Bits extentOf(At at) {
  return at.launch->*Shape.*Axis;
}
template <Bits Value>
Bits always(At /*at*/) {
  return Value;
}
LaneMask ownLane(At at) { return LaneMask{1} << at.thread % kLanes; }

constexpr auto kSpecials = std::to_array<SpecialRegister>({
    {"%tid.x", Bank::Thread, threadIndex<&Extent::x>},
    {"%tid.y", Bank::Thread, threadIndex<&Extent::y>},
    {"%tid.z", Bank::Thread, threadIndex<&Extent::z>},
    {"%laneid", Bank::Thread, [](At at) -> Bits { return at.thread % kLanes; }},
    {"%warpid", Bank::Thread, [](At at) -> Bits { return at.thread / kLanes; }},
    {"%lanemask_eq", Bank::Thread, [](At at) -> Bits { return ownLane(at); }},
    {"%lanemask_lt", Bank::Thread, [](At at) -> Bits { return ownLane(at) - 1; }},
    {"%lanemask_le", Bank::Thread, [](At at) -> Bits { return ownLane(at) * 2 - 1; }},
    {"%lanemask_ge", Bank::Thread, [](At at) -> Bits { return ~(ownLane(at) - 1); }},
    {"%lanemask_gt", Bank::Thread, [](At at) -> Bits { return ~(ownLane(at) * 2 - 1); }},
    {"%ctaid.x", Bank::Block, blockIndex<&Extent::x>},
    {"%ctaid.y", Bank::Block, blockIndex<&Extent::y>},
    {"%ctaid.z", Bank::Block, blockIndex<&Extent::z>},
    {"%smid", Bank::Block, [](At at) -> Bits { return at.block % at.multiprocessors; }},
    {"%ntid.x", Bank::Launch, extentOf<&Launch::block, &Extent::x>},
    {"%ntid.y", Bank::Launch, extentOf<&Launch::block, &Extent::y>},
    {"%ntid.z", Bank::Launch, extentOf<&Launch::block, &Extent::z>},
    {"%nctaid.x", Bank::Launch, extentOf<&Launch::grid, &Extent::x>},
    {"%nctaid.y", Bank::Launch, extentOf<&Launch::grid, &Extent::y>},
    {"%nctaid.z", Bank::Launch, extentOf<&Launch::grid, &Extent::z>},
    {"%nsmid", Bank::Launch, [](At at) -> Bits { return at.multiprocessors; }},
    {"%nwarpid", Bank::Launch, always<64>},
    {"WARP_SZ", Bank::Launch, always<kLanes>},
    {"%dynamic_smem_size", Bank::Launch, [](At at) -> Bits { return at.launch->dynamicSharedBytes; }},
    {"%total_smem_size", Bank::Launch,
     [](At at) -> Bits { return at.launch->dynamicSharedBytes + at.staticSharedBytes; }},
    // Cooperative groups find the grid's barrier through these two.
    {"%envreg1", Bank::Launch, [](At at) -> Bits { return at.gridWorkspace >> 32; }},
    {"%envreg2", Bank::Launch, [](At at) -> Bits { return at.gridWorkspace & 0xffffffff; }},
});

}  // namespace

std::optional<std::uint32_t> findSpecial(std::string_view name) {
  const auto found = std::ranges::find(kSpecials, name, &SpecialRegister::name);
  if (found == kSpecials.end()) return std::nullopt;
  return static_cast<std::uint32_t>(found - kSpecials.begin());
}

const SpecialRegister& specialRegister(std::uint64_t index) { return kSpecials[index]; }

std::optional<ClockKind> findClock(std::string_view name) {
  constexpr std::array<std::string_view, 6> kNames{"%clock",          "%clock64",     "%clock_hi",
                                                   "%globaltimer_lo", "%globaltimer", "%globaltimer_hi"};
  const auto found = std::ranges::find(kNames, name);
  if (found == kNames.end()) return std::nullopt;
  return static_cast<ClockKind>(found - kNames.begin());
}

Extent coordinatesOf(std::uint64_t index, Extent shape) {
  if (index < shape.x) return {static_cast<std::uint32_t>(index), 0, 0};
  return {static_cast<std::uint32_t>(index % shape.x), static_cast<std::uint32_t>(index / shape.x % shape.y),
          static_cast<std::uint32_t>(index / shape.x / shape.y)};
}

}  // namespace wb::emulator
