#include "gpu/emulator/device/execution/collectives.h"

#include <algorithm>

#include "gpu/emulator/device/memory/shape_cache.h"
#include "gpu/emulator/device/memory/transfer.h"

namespace wb::emulator {
namespace {

// The registers of a collective.
constexpr size_t kResult = 0, kFlag = 1, kMembers = 2, kValue = 3, kSourceLane = 4, kBounds = 5;

/// What the lanes that take part bring. The others' values are zero.
struct Offers {
  alignas(64) PerLane<std::uint32_t> low{}, high{};
  LaneMask votes = 0;
  LaneMask lanes = 0;
};

Collective kindOf(const BasicBlock& block) { return static_cast<Collective>(block.last.detail); }
bool isVote(Collective kind) { return kind >= Collective::All && kind <= Collective::Ballot; }
bool isShuffle(Collective kind) { return kind >= Collective::ShuffleUp && kind <= Collective::ShuffleIndex; }

WB_FOR_EACH_CPU void offer(Offers& offers, const BasicBlock& block, const Registers& registers, LaneMask lanes) {
  offers.lanes |= lanes;
  const Ref value = block.last.refs[kValue];
  if (isVote(kindOf(block))) {
    offers.votes |= (block.negated ? ~*registers.at<LaneMask>(value) : *registers.at<LaneMask>(value)) & lanes;
  } else if (block.wide) {
    for (const int lane : LanesOf(lanes)) {
      offers.low[lane] = static_cast<std::uint32_t>(registers.at<std::uint64_t>(value)[lane]);
      offers.high[lane] = static_cast<std::uint32_t>(registers.at<std::uint64_t>(value)[lane] >> 32);
    }
  } else {
    PerLane<std::uint32_t> values;
    std::copy_n(registers.at<std::uint32_t>(value), kLanes, values.begin());
    for (std::uint32_t lane = 0; lane < kLanes; ++lane) offers.low[lane] |= values[lane] & -(lanes >> lane & 1);
  }
}

WB_FOR_EACH_CPU void shuffle(const Offers& offers, const Op& op, const Registers& registers, LaneMask lanes) {
  const auto kind = static_cast<Collective>(op.detail);
  const auto* steps = registers.at<std::int32_t>(op.refs[kSourceLane]);
  const auto* bounds = registers.at<std::int32_t>(op.refs[kBounds]);
  alignas(64) PerLane<std::int32_t> sources;
  LaneMask inRange = 0;
  const auto findSources = [&](auto sourceOf) {
    for (std::int32_t lane = 0; lane < kLanes; ++lane) {
      const std::int32_t segment = bounds[lane] >> 8 & 31;
      const std::int32_t limit = (lane & segment) | (bounds[lane] & 31 & ~segment);
      const std::int32_t source = sourceOf(lane, steps[lane] & 31, segment);
      const std::int32_t valid = (kind == Collective::ShuffleUp ? source - limit : limit - source) >= 0 ? 1 : 0;
      sources[lane] = valid != 0 ? source : lane;
      inRange |= static_cast<LaneMask>(valid) << lane;
    }
  };
  switch (kind) {
    case Collective::ShuffleUp: findSources([](int lane, int step, int) { return lane - step; }); break;
    case Collective::ShuffleDown: findSources([](int lane, int step, int) { return lane + step; }); break;
    case Collective::ShuffleXor: findSources([](int lane, int step, int) { return lane ^ step; }); break;
    default: findSources([](int lane, int step, int segment) { return (lane & segment) | (step & ~segment); });
  }
  alignas(64) PerLane<std::uint32_t> values;
  for (size_t lane = 0; lane < kLanes; ++lane) values[lane] = offers.low[sources[lane]];
  auto* results = registers.at<std::uint32_t>(op.refs[kResult]);
  for (std::uint32_t lane = 0; lane < kLanes; ++lane)
    results[lane] = (lanes >> lane & 1) != 0 ? values[lane] : results[lane];
  setPredicate(registers, op.refs[kFlag], lanes, inRange);
}

LaneMask matching(const Offers& offers, int lane) {
  LaneMask same = 0;
  for (int other = 0; other < kLanes; ++other) {
    same |= offers.low[other] == offers.low[lane] && offers.high[other] == offers.high[lane] ? laneBit(other) : 0;
  }
  return same;
}

/// For `lanes` that all name `members`.
void answer(const Offers& offers, const BasicBlock& block, const Registers& registers, LaneMask lanes,
            LaneMask members) {
  const Op& op = block.last;
  const auto setResult = [&](std::uint32_t value) {
    for (const int lane : LanesOf(lanes)) registers.at<std::uint32_t>(op.refs[kResult])[lane] = value;
  };
  const auto setTruth = [&](size_t ref, bool holds) {
    setPredicate(registers, op.refs[ref], lanes, holds ? kAllLanes : 0);
  };
  const LaneMask votes = offers.votes & members;
  switch (kindOf(block)) {
    case Collective::All: return setTruth(kResult, votes == members);
    case Collective::Any: return setTruth(kResult, votes != 0);
    case Collective::Uniform: return setTruth(kResult, votes == 0 || votes == members);
    case Collective::Ballot: return setResult(votes);
    case Collective::MatchAny:
      for (const int lane : LanesOf(lanes))
        setLane(registers, op.refs[kResult], false, lane, matching(offers, lane) & members);
      return;
    case Collective::MatchAll: {
      const bool same = (members & ~matching(offers, firstLane(lanes))) == 0;
      setResult(same ? members : 0);
      return setTruth(kFlag, same);
    }
    case Collective::Reduce: {
      std::uint64_t total = offers.low[firstLane(members)];
      for (const int lane : LanesOf(members & (members - 1))) total = block.combine(total, offers.low[lane], 0);
      return setResult(static_cast<std::uint32_t>(total));
    }
    case Collective::Elect:
      setResult(firstLane(members));
      return setPredicate(registers, op.refs[kFlag], lanes, laneBit(firstLane(members)));
    default: return;
  }
}

/// Calls `visit(lanes, mask)` for each set of lanes that name one mask.
template <typename Visit>
void forEachMask(const std::uint32_t* masks, LaneMask lanes, Visit visit) {
  if (isUniform(masks, lanes)) return visit(lanes, masks[firstLane(lanes)]);
  while (lanes != 0) {
    const LaneMask mask = masks[firstLane(lanes)];
    LaneMask group = 0;
    for (const int lane : LanesOf(lanes)) group |= masks[lane] == mask ? laneBit(lane) : 0;
    lanes &= ~group;
    visit(group, mask);
  }
}

}  // namespace

LaneMask Collectives::neededBy(const Block& block, const Warp& warp, const Path& path) {
  const BasicBlock& code = program_.blocks[path.block];
  LaneMask needed = 0;
  forEachMask(warp.registersOf(path).at<std::uint32_t>(code.last.refs[kMembers]), path.lanes,
              [&](LaneMask lanes, LaneMask mask) {
                needed |= mask;
                if ((lanes & ~mask) != 0)
                  reportCallerOutsideMask(faults_, {block.threadOf(warp, firstLane(lanes & ~mask)), &code}, mask);
              });
  return needed & warp.live;
}

bool Collectives::completeAlone(Block& block, Warp& warp, const Path& path) {
  if ((neededBy(block, warp, path) & ~path.lanes) != 0) return false;
  complete(block, warp, {&path, 1});
  return true;
}

void Collectives::wait(Block& block, Warp& warp, Path path) {
  const LaneMask needed = neededBy(block, warp, path);
  for (const Path& other : warp.paths()) {
    if ((other.lanes & needed) == 0 || other.state != Path::State::Ready) continue;
    // Seen from the other path's routine, the primitive is at the call that leads to it.
    const Frame* frame = path.frame;
    std::uint32_t position = path.block;
    for (; frame != nullptr && frame != other.frame; frame = frame->caller) position = frame->callBlock;
    if (frame != nullptr && hasGonePast(program_, position, other.block)) path.gonePast |= other.lanes & needed;
  }
  path.state = Path::State::AtCollective;
  warp.add(path);
  completeWaiting(block, warp, false);
}

bool Collectives::completeWaiting(Block& block, Warp& warp, bool stuck) {
  warp.takeAll(Path::State::AtCollective, waiting_);
  const auto kindAt = [&](const Path& path) { return kindOf(program_.blocks[path.block]); };
  bool completed = false;
  for (size_t tries = waiting_.size(); tries > 0 && !waiting_.empty(); --tries) {
    // Gathers at the back the paths that the last one needs, and those that they need.
    std::rotate(waiting_.begin(), waiting_.begin() + 1, waiting_.end());
    const Path lead = waiting_.back();
    auto group = waiting_.end() - 1;
    LaneMask present = lead.lanes;
    LaneMask needed = neededBy(block, warp, lead);
    const auto isNeeded = [&](const Path& path) { return (path.lanes & needed) != 0 && kindAt(path) == kindAt(lead); };
    for (auto next = std::find_if(waiting_.begin(), group, isNeeded); next != group;
         next = std::find_if(waiting_.begin(), group, isNeeded)) {
      std::rotate(next, next + 1, group--);
      present |= group->lanes;
      needed |= neededBy(block, warp, *group);
    }
    const LaneMask absent = needed & ~present;
    if (absent != 0 && (!stuck || completed)) continue;

    const LaneMask mask = warp.registersOf(lead).at<std::uint32_t>(
        program_.blocks[lead.block].last.refs[kMembers])[firstLane(lead.lanes)];
    const LaneMask missing = absent != 0 ? absent : lead.gonePast & ~present;
    if (missing != 0) {
      ThreadAt other{block.threadOf(warp, firstLane(missing)), nullptr};
      for (const Path& path : warp.paths()) {
        if (hasLane(path.lanes, firstLane(missing))) other.block = &program_.blocks[path.block];
      }
      reportAbsentMember(faults_, block.threadAt(warp, lead), mask, other);
    }
    complete(block, warp, {group, waiting_.end()});
    for (const Path& path : std::span(group, waiting_.end()))
      warp.add({path.frame, program_.blocks[path.block].next, path.lanes});
    waiting_.erase(group, waiting_.end());
    completed = true;
  }
  for (const Path& path : waiting_) warp.add(path);
  return completed;
}

void Collectives::complete(Block& block, Warp& warp, std::span<const Path> paths) {
  Offers offers;
  for (const Path& path : paths) offer(offers, program_.blocks[path.block], warp.registersOf(path), path.lanes);
  for (const Path& path : paths) {
    const BasicBlock& code = program_.blocks[path.block];
    const Registers registers = warp.registersOf(path);
    forEachMask(registers.at<std::uint32_t>(code.last.refs[kMembers]), path.lanes, [&](LaneMask lanes, LaneMask mask) {
      const LaneMask members = (mask | lanes) & offers.lanes;
      answer(offers, code, registers, lanes, members);
      // Only __syncwarp() promises to order memory, but lanes that exchange values have met.
      if (members == warp.live) {
        block.order.syncWarp(warp.index);
      } else {
        block.order.syncLanes(warp.index, members);
      }
    });
    if (isShuffle(kindOf(code))) shuffle(offers, code.last, registers, path.lanes);
  }
}

}  // namespace wb::emulator
