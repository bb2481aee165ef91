#include "gpu/emulator/device/code/frame_layout.h"

#include <algorithm>
#include <numeric>
#include <queue>
#include <span>
#include <utility>

namespace wb::emulator {
namespace {

constexpr std::uint32_t kNowhere = ~0U;

struct Lifetime {
  std::uint32_t first = kNowhere, last = 0;  ///< Positions of ops.
  std::vector<std::uint32_t> liveInto;       ///< Nodes that read it before they write it.
  std::vector<std::uint32_t> replacedIn;     ///< Nodes that write it without a guard, ascending.

  void cover(std::uint32_t position) {
    first = std::min(first, position);
    last = std::max(last, position);
  }
};

/// Calls `visit(ref, replaces)` for each register of the frame that an op names, those that it reads first.
template <typename Visit>
void forEachFrameRef(Op& op, Visit visit) {
  if (op.guard != Guard::None && op.predicate.bank() == Bank::Frame) visit(op.predicate, false);
  for (const bool writes : {false, true}) {
    for (size_t index = 0; index < op.count; ++index) {
      if (op.refs[index].bank() != Bank::Frame || ((op.written >> index & 1) != 0) != writes) continue;
      visit(op.refs[index], writes && op.guard == Guard::None);
    }
  }
}

template <typename Visit>
void forEachOp(Program& program, std::span<BasicBlock> blocks, Visit visit) {
  for (std::uint32_t node = 0; node < blocks.size(); ++node) {
    BasicBlock& block = blocks[node];
    for (std::uint32_t op = block.firstOp; op < block.endOp; ++op) visit(program.ops[op], node, op + node);
    visit(block.last, node, block.endOp + node);
  }
}

std::vector<Lifetime> lifetimesOf(Program& program, std::span<BasicBlock> blocks, const FlowGraph& graph,
                                  size_t count) {
  std::vector<Lifetime> lifetimes(count);
  forEachOp(program, blocks, [&](Op& op, std::uint32_t node, std::uint32_t position) {
    forEachFrameRef(op, [&](Ref ref, bool replaces) {
      Lifetime& lifetime = lifetimes[ref.offset()];
      lifetime.cover(position);
      if (!lifetime.replacedIn.empty() && lifetime.replacedIn.back() == node) return;
      (replaces ? lifetime.replacedIn : lifetime.liveInto).push_back(node);
    });
  });

  std::vector<std::vector<std::uint32_t>> predecessors(blocks.size());
  for (std::uint32_t node = 0; node < blocks.size(); ++node) {
    for (const std::uint32_t successor : graph.nodes[node].successors) predecessors[successor].push_back(node);
  }
  std::vector<const Lifetime*> visitedFor(blocks.size());
  for (Lifetime& lifetime : lifetimes) {
    while (!lifetime.liveInto.empty()) {
      const std::uint32_t node = lifetime.liveInto.back();
      lifetime.liveInto.pop_back();
      if (std::exchange(visitedFor[node], &lifetime) == &lifetime) continue;
      lifetime.cover(blocks[node].firstOp + node);
      for (const std::uint32_t before : predecessors[node]) {
        lifetime.cover(blocks[before].endOp + before);
        if (!std::ranges::binary_search(lifetime.replacedIn, before)) lifetime.liveInto.push_back(before);
      }
    }
  }
  return lifetimes;
}

}  // namespace

std::uint32_t layOutFrame(Program& program, const FlowGraph& graph, const std::vector<Storage>& storages) {
  const std::span<BasicBlock> blocks = std::span(program.blocks).last(graph.nodes.size());
  const std::vector<Lifetime> lifetimes = lifetimesOf(program, blocks, graph, storages.size());
  std::vector<std::uint32_t> order(storages.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t reg) { return lifetimes[reg].first; });

  // Only registers of one storage share a place, since a lane must find its part of it untouched by other lanes.
  std::array<std::vector<std::uint32_t>, 4> vacant;
  using Tenant = std::pair<std::uint32_t, std::uint32_t>;  // Its last position, and the register.
  std::priority_queue<Tenant, std::vector<Tenant>, std::greater<>> tenants;
  std::vector<std::uint32_t> offsets(storages.size());
  std::uint32_t bytes = 0;
  for (const std::uint32_t reg : order) {
    if (lifetimes[reg].first == kNowhere) break;
    for (; !tenants.empty() && tenants.top().first < lifetimes[reg].first; tenants.pop()) {
      vacant[static_cast<size_t>(storages[tenants.top().second])].push_back(offsets[tenants.top().second]);
    }
    std::vector<std::uint32_t>& places = vacant[static_cast<size_t>(storages[reg])];
    const auto size = static_cast<std::uint32_t>(bytesOf(storages[reg]));
    if (places.empty()) {
      // Predicates come by the cache line, which keeps everything else aligned.
      for (const std::uint32_t end = bytes + std::max(size, 64U); bytes < end; bytes += size) places.push_back(bytes);
    }
    offsets[reg] = places.back();
    places.pop_back();
    tenants.emplace(lifetimes[reg].last, reg);
  }
  forEachOp(program, blocks, [&](Op& op, std::uint32_t /*node*/, std::uint32_t /*position*/) {
    forEachFrameRef(op, [&](Ref& ref, bool /*replaces*/) { ref = Ref(Bank::Frame, offsets[ref.offset()]); });
  });
  return bytes;
}

}  // namespace wb::emulator
