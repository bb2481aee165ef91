#include "gpu/emulator/device/code/decoder.h"
#include "gpu/emulator/device/lanes.h"

// Asynchronous copies are made at once, so the waits for them have nothing to do. An mbarrier is a word of shared
// memory that atomics update.
namespace wb::emulator {
namespace {

/// The layout is the emulator's own, since PTX leaves it open.
struct Mbarrier {
  std::uint64_t bytesDue : 22, pending : 20, expected : 20, unused : 1, phase : 1;
};

std::uint64_t updated(std::uint64_t old, std::uint64_t arrivals, std::uint64_t bytes, bool drop) {
  auto state = std::bit_cast<Mbarrier>(old);
  if (drop) state.expected -= arrivals;
  state.pending -= arrivals;
  state.bytesDue += bytes;
  if (state.pending == 0 && state.bytesDue == 0) {
    state.pending = state.expected;
    state.phase ^= 1;
  }
  return std::bit_cast<std::uint64_t>(state);
}

std::uint64_t arriveAndExpect(std::uint64_t old, std::uint64_t arrivals, std::uint64_t bytes) {
  return updated(old, arrivals, bytes, false);
}
std::uint64_t arriveAndDrop(std::uint64_t old, std::uint64_t arrivals, std::uint64_t bytes) {
  return updated(old, arrivals, bytes, true);
}
std::uint64_t completeBytes(std::uint64_t old, std::uint64_t /*arrivals*/, std::uint64_t bytes) {
  return updated(old, 0, -bytes, false);
}

void initialState(void* const* slots, LaneMask lanes, std::uint32_t /*detail*/) {
  for (const int lane : LanesOf(lanes)) {
    const std::uint64_t count = static_cast<const std::uint32_t*>(slots[1])[lane] & 0xfffff;
    static_cast<std::uint64_t*>(slots[0])[lane] = std::bit_cast<std::uint64_t>(Mbarrier{0, count, count, 0, 0});
  }
}

/// Slots: the result, the barrier's state, and an earlier state or, with `byParity`, a parity.
void phaseHasEnded(void* const* slots, LaneMask lanes, std::uint32_t byParity) {
  const auto phaseIn = [&](size_t slot, int lane) -> std::uint32_t {
    return std::bit_cast<Mbarrier>(static_cast<const std::uint64_t*>(slots[slot])[lane]).phase;
  };
  LaneMask ended = 0;
  for (const int lane : LanesOf(lanes)) {
    const std::uint32_t awaited =
        byParity != 0 ? static_cast<const std::uint32_t*>(slots[2])[lane] & 1 : phaseIn(2, lane);
    ended |= phaseIn(1, lane) != awaited ? laneBit(lane) : 0;
  }
  *static_cast<LaneMask*>(slots[0]) = (*static_cast<LaneMask*>(slots[0]) & ~lanes) | ended;
}

}  // namespace

Site Decoder::mbarrierSite(AccessKind kind, const Operand& address, Ref& addressRef) {
  Site site =
      siteOf(kind, address, instruction().space() == Space::Generic ? Space::Generic : Space::Shared, addressRef);
  site.bytes = site.elementBytes = sizeof(Mbarrier);
  site.wideElements = site.computedElements = 1;
  site.strength = Strength::Strong;
  site.scope = Scope::Block;
  site.releases = kind == AccessKind::Atomic;
  site.countedBytes = 0;
  return site;
}

void Decoder::updateMbarrier(const Operand& address, const Operand& token, Combine combine, Ref arrivals, Ref bytes) {
  Op op = guarded(Action::Atomic, 0, {Ref(), write(token, Storage::Double), arrivals, bytes}, 2);
  Site site = mbarrierSite(AccessKind::Atomic, address, op.refs[0]);
  site.combineGlobal = site.combineShared = combine;
  site.narrowOperands = true;
  emitAccess(site, op);
}

void Decoder::decodeMbarrier() {
  const Instruction& source = instruction();
  const auto number = [&](size_t index) { return readAs(operand(index), Type::U32); };
  if (source.has("inval")) return;
  if (source.has("init")) {
    const Ref state = temporary(Storage::Double);
    emit(guardedCompute(initialState, 0, {state, number(1)}));
    Op store = guarded(Action::Store, 0, {Ref(), state}, 0);
    const Site site = mbarrierSite(AccessKind::Store, operand(0), store.refs[0]);
    return emitAccess(site, store);
  }
  if (source.has("test_wait") || source.has("try_wait")) {
    const Ref state = temporary(Storage::Double);
    Op load = guarded(Action::Load, 0, {Ref(), state}, 2);
    const Site site = mbarrierSite(AccessKind::Load, operand(1), load.refs[0]);
    emitAccess(site, load);
    const bool byParity = source.has("parity");
    return emit(guardedCompute(
        phaseHasEnded, byParity ? 1 : 0,
        {write(operand(0), Storage::Mask), state, readAs(operand(2), byParity ? Type::U32 : Type::B64)}));
  }
  if (source.has("arrive") || source.has("arrive_drop")) {
    const bool expects = source.has("expect_tx");
    const Ref arrivals = expects || source.operands.size() < 3 ? builder_.literal(Storage::Word, 1) : number(2);
    return updateMbarrier(operand(1), operand(0), source.has("arrive") ? arriveAndExpect : arriveAndDrop, arrivals,
                          expects ? number(2) : Ref());
  }
  if (!source.has("expect_tx") && !source.has("complete_tx")) throw NotEmulated{};
  updateMbarrier(operand(0), {}, source.has("expect_tx") ? arriveAndExpect : completeBytes, {}, number(1));
}

std::pair<Op, Op> Decoder::copyOps(Space from, Space to, std::uint8_t bytes, bool counted) {
  std::pair ops(guarded(Action::Load, 0, {Ref()}, 0), guarded(Action::Store, 0, {Ref()}, 0));
  auto& [load, store] = ops;
  for (int word = 0; word < bytes / 4; ++word) {
    load.written |= static_cast<std::uint8_t>(1U << load.count);
    load.refs[load.count++] = store.refs[store.count++] = temporary(Storage::Word);
  }
  for (Op* op : {&load, &store}) {
    Site site = op == &load ? siteOf(AccessKind::Load, operand(1), from, op->refs[0])
                            : siteOf(AccessKind::Store, operand(0), to, op->refs[0]);
    site.strength = Strength::Plain;
    site.bytes = bytes;
    site.elementBytes = 4;
    site.elements = bytes / 4;
    if (!counted) site.countedBytes = 0;
    op->detail = addSite(site);
  }
  return ops;
}

void Decoder::decodeAsyncCopy() {
  const Instruction& copy = instruction();
  if (!copy.has("async") || copy.has("reduce") || copy.has("tensor") || copy.has("multicast::cluster"))
    throw NotEmulated{};
  if (copy.has("commit_group") || copy.has("wait_group") || copy.has("wait_all") || copy.has("prefetch")) return;
  if (copy.has("mbarrier"))
    return updateMbarrier(operand(0), {}, arriveAndExpect, builder_.literal(Storage::Word, copy.has("noinc") ? 1 : 0),
                          {});
  if (copy.has("bulk")) return decodeBulkCopy();
  const std::int64_t bytes = operand(2).value;
  if (operand(2).kind != Operand::Kind::Integer || (bytes != 4 && bytes != 8 && bytes != 16)) throw NotEmulated{};
  auto [load, store] = copyOps(Space::Global, Space::Shared, static_cast<std::uint8_t>(bytes), true);
  const bool sized = copy.operands.size() > (copy.has("L2::cache_hint") ? 4U : 3U);
  if (sized && (operand(3).kind != Operand::Kind::Integer || operand(3).value != bytes)) {
    load.action = Action::LoadPart;
    load.refs[load.count++] = readAs(operand(3), Type::U32);
  }
  emit(load);
  emit(store);
}

void Decoder::decodeBulkCopy() {
  const bool intoShared = instruction().space() == Space::Shared;
  if (!instruction().has("global")) throw NotEmulated{};
  const auto [load, store] =
      copyOps(intoShared ? Space::Global : Space::Shared, intoShared ? Space::Shared : Space::Global, 16, false);
  const Ref bytes = readAs(operand(2), Type::U32);
  emit(guarded(Action::BulkCopy, load.detail, {load.refs[0], store.refs[0], bytes}, 0));
  if (intoShared) updateMbarrier(operand(3), {}, completeBytes, {}, bytes);
}

}  // namespace wb::emulator
