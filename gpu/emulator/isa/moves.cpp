#include "gpu/emulator/isa/form.h"

namespace wb::emulator::isa {
namespace {

void movePredicate(void* const* slots, LaneMask lanes, uint32_t inverted) {
  writeLanes(slots[0], *static_cast<const LaneMask*>(slots[1]) ^ inverted, lanes);
}

template <typename Whole, typename Part>
Routine packing() {
  constexpr int kBits = 8 * sizeof(Part);
  if constexpr (sizeof(Whole) == 2 * sizeof(Part)) {
    return vectorised([](Part a, Part b) { return static_cast<Whole>(a | Whole{b} << kBits); });
  } else {
    return scalar([](Part a, Part b, Part c, Part d) {
      return a | Whole{b} << kBits | Whole{c} << 2 * kBits | Whole{d} << 3 * kBits;
    });
  }
}

/// The double-precision library splits numbers all the time, and a lambda with two results would not be vectorised.
template <typename Whole, typename Part>
void splitInTwo(void* const* slots, LaneMask lanes, uint32_t /*detail*/) {
  static const Compute kLow = vectorised([](Whole whole) { return static_cast<Part>(whole); }).compute;
  static const Compute kHigh =
      vectorised([](Whole whole) { return static_cast<Part>(whole >> 8 * sizeof(Part)); }).compute;
  const std::array<void*, 2> low{slots[0], slots[2]};
  kLow(low.data(), lanes, 0);
  kHigh(slots + 1, lanes, 0);
}

template <typename Whole, typename Part>
Routine unpacking() {
  constexpr int kBits = 8 * sizeof(Part);
  if constexpr (sizeof(Whole) == 2 * sizeof(Part)) {
    return {&splitInTwo<Whole, Part>, {parameterOf<Part>(), parameterOf<Part>(), parameterOf<Whole>()}, 2, 3};
  } else {
    return scalar([](Whole whole) {
      return std::tuple<Part, Part, Part, Part>(whole, whole >> kBits, whole >> 2 * kBits, whole >> 3 * kBits);
    });
  }
}

template <typename Whole, typename Part>
Routine repacking(bool packs) {
  return packs ? packing<Whole, Part>() : unpacking<Whole, Part>();
}

Routine vectorMove(Type type, size_t parts, bool packs) {
  if (parts == 2 && type == Type::B128) {
    return packs ? scalar([](uint64_t low, uint64_t high) { return Quad{low, high}; })
                 : scalar([](Quad whole) { return std::tuple(whole.low, whole.high); });
  }
  if (parts == 2 && type == Type::B16) return repacking<uint16_t, uint8_t>(packs);
  if (parts == 2 && type == Type::B32) return repacking<uint32_t, uint16_t>(packs);
  if (parts == 2 && type == Type::B64) return repacking<uint64_t, uint32_t>(packs);
  if (parts == 4 && type == Type::B32) return repacking<uint32_t, uint8_t>(packs);
  if (parts == 4 && type == Type::B64) return repacking<uint64_t, uint16_t>(packs);
  return {};
}

}  // namespace

Routine moveRoutine(Form& form) {
  const Type type = form.type();
  if (form.is("selp")) {
    return forCell(type, []<typename T>(T) { return vectorised([](T a, T b, bool c) { return c ? a : b; }); });
  }
  form.pipe = Pipe::Move;
  if (const size_t parts = form.spread(1); parts > 1) return vectorMove(type, parts, true);
  if (const size_t parts = form.spread(0); parts > 1) return vectorMove(type, parts, false);
  if (type == Type::B128) return scalar([](Quad a) { return a; });
  if (type == Type::Pred && form.operands.size() == 2) {
    form.detail = std::exchange(form.operands[1].negated, false) ? kAllLanes : 0;
    return {&movePredicate, {parameterOf<bool>(), parameterOf<bool>()}, 1, 2};
  }
  return forCell(type, []<typename T>(T) { return vectorised([](T a) { return a; }); });
}

}  // namespace wb::emulator::isa
