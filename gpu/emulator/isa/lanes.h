#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <tuple>
#include <type_traits>
#include <utility>

#include "gpu/emulator/isa/operations.h"
#include "gpu/emulator/isa/vector_unit.h"

/// Turns a lambda that computes one lane into a Compute for a warp. Its signature gives the slots: bool is a predicate,
/// a number is a register of its size, a tuple is several results, and a last parameter of type Detail gets `detail`.
namespace wb::emulator::isa {

struct Detail {
  uint32_t bits;
  [[nodiscard]] constexpr bool has(uint32_t flag) const { return (bits & flag) != 0; }
  /// All ones if it has the flag. Arithmetic on this vectorises where a branch would not.
  [[nodiscard]] constexpr uint32_t maskOf(uint32_t flag) const { return 0 - static_cast<uint32_t>(has(flag)); }
  [[nodiscard]] constexpr uint32_t byte(int number) const { return bits >> (8 * number) & 0xff; }
};
struct Carry {
  bool set;
};
struct Quad {
  uint64_t low;
  uint64_t high;
};

struct Parameter {
  Type type = Type::B32;  ///< Gives the storage, and how a constant is converted.
  bool carry = false;
};

/// A Compute with its signature, not yet tied to an instruction's operands.
struct Routine {
  Compute compute = nullptr;
  std::array<Parameter, kMostSlots> parameters{};
  size_t results = 0;
  size_t slots = 0;
};

template <typename T>
constexpr Parameter parameterOf() {
  if (std::is_same_v<T, Carry>) return {Type::Pred, true};
  if (std::is_same_v<T, bool>) return {Type::Pred};
  if (std::is_floating_point_v<T>) return {sizeof(T) == 8 ? Type::F64 : Type::F32};
  return {sizeof(T) == 16 ? Type::B128 : sizeof(T) == 8 ? Type::B64 : Type::B32};
}

alignas(64) inline constexpr std::array<uint32_t, kLanes> kLaneBits = [] {
  std::array<uint32_t, kLanes> bits{};
  for (int lane = 0; lane < kLanes; ++lane) bits[lane] = 1U << lane;
  return bits;
}();

template <typename T>
using Cell = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;

template <typename T>
[[gnu::always_inline]] inline T readLane(const void* slot, int lane, uint32_t detail) {
  if constexpr (std::is_same_v<T, Detail>) {
    return {detail};
  } else if constexpr (parameterOf<T>().type == Type::Pred) {
    return T{(*static_cast<const LaneMask*>(slot) & kLaneBits[lane]) != 0};
  } else if constexpr (std::is_same_v<T, Quad>) {
    return {static_cast<const uint64_t*>(slot)[lane], static_cast<const uint64_t*>(slot)[kLanes + lane]};
  } else if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<T>(static_cast<const Cell<T>*>(slot)[lane]);
  } else {
    return static_cast<T>(static_cast<const Cell<T>*>(slot)[lane]);
  }
}

template <typename T>
[[gnu::always_inline]] inline Cell<T> cellOf(T value) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<Cell<T>>(value);
  } else {
    return static_cast<Cell<T>>(value);
  }
}

inline void writeLanes(void* predicate, LaneMask value, LaneMask lanes) {
  auto& mask = *static_cast<LaneMask*>(predicate);
  mask = (mask & ~lanes) | (value & lanes);
}

template <typename T>
void writeLane(void* slot, int lane, T value) {
  if constexpr (parameterOf<T>().type == Type::Pred) {
    writeLanes(slot, std::bit_cast<bool>(value) ? kAllLanes : 0, kLaneBits[lane]);
  } else if constexpr (std::is_same_v<T, Quad>) {
    static_cast<uint64_t*>(slot)[lane] = value.low;
    static_cast<uint64_t*>(slot)[kLanes + lane] = value.high;
  } else {
    static_cast<Cell<T>*>(slot)[lane] = cellOf(value);
  }
}

template <typename T>
struct ResultsOf {
  using Tuple = std::tuple<T>;
};
template <typename... T>
struct ResultsOf<std::tuple<T...>> {
  using Tuple = std::tuple<T...>;
};

template <typename Lambda, typename Call = decltype(&Lambda::operator())>
struct Loops;

template <typename Lambda, typename Result, typename... Sources>
struct Loops<Lambda, Result (Lambda::*)(Sources...) const> {
  using Results = typename ResultsOf<Result>::Tuple;
  static constexpr size_t kResults = std::tuple_size_v<Results>;

  static constexpr Routine routine(Compute compute) {
    Routine routine{compute, {}, kResults, 0};
    std::apply([&](auto... result) { ((routine.parameters[routine.slots++] = parameterOf<decltype(result)>()), ...); },
               Results{});
    ((std::is_same_v<Sources, Detail> ? Parameter{} : routine.parameters[routine.slots++] = parameterOf<Sources>()),
     ...);
    return routine;
  }

  template <size_t... N>
  [[gnu::always_inline]] static Result at(void* const* slots, int lane, uint32_t detail,
                                          std::index_sequence<N...> /*sources*/) {
    return Lambda{}(
        readLane<Sources>(std::is_same_v<Sources, Detail> ? nullptr : slots[kResults + N], lane, detail)...);
  }

  static void activeLanes(void* const* slots, LaneMask lanes, uint32_t detail) {
    for (; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      const Result result = at(slots, lane, detail, std::index_sequence_for<Sources...>{});
      if constexpr (kResults == 1) {
        writeLane(slots[0], lane, result);
      } else {
        std::apply([&, next = slots](auto... each) mutable { (writeLane(*next++, lane, each), ...); }, result);
      }
    }
  }

  /// Computes every lane, in loops that the compiler turns into vector instructions, and keeps the active ones.
  [[gnu::always_inline]] static void everyLane(void* const* slots, LaneMask lanes, uint32_t detail) {
    constexpr auto kSources = std::index_sequence_for<Sources...>{};
    if constexpr (std::is_same_v<Result, bool>) {
      LaneMask mask = 0;
      for (int lane = 0; lane < kLanes; ++lane)
        mask |= kLaneBits[lane] & (0 - uint32_t{at(slots, lane, detail, kSources)});
      writeLanes(slots[0], mask, lanes);
    } else {
      alignas(64) Cell<Result> results[kLanes];
      for (int lane = 0; lane < kLanes; ++lane) results[lane] = cellOf(at(slots, lane, detail, kSources));
      auto* target = static_cast<Cell<Result>*>(slots[0]);
      if (lanes == kAllLanes) {
        std::memcpy(target, results, sizeof results);
        return;
      }
      for (int lane = 0; lane < kLanes; ++lane) {
        const Cell<Result> keep = Cell<Result>{(lanes & kLaneBits[lane]) != 0} - 1;
        target[lane] = (target[lane] & keep) | (results[lane] & ~keep);
      }
    }
  }

#ifdef __x86_64__
  [[gnu::flatten, gnu::target("avx2,fma,bmi,bmi2")]] static void avx2(void* const* slots, LaneMask lanes,
                                                                      uint32_t detail) {
    everyLane(slots, lanes, detail);
  }
  [[gnu::flatten, gnu::target("avx512f,avx512vl,avx512dq,avx512bw,fma,bmi,bmi2")]] static void avx512(
      void* const* slots, LaneMask lanes, uint32_t detail) {
    everyLane(slots, lanes, detail);
  }
#endif
};

/// For rare instructions, and those that no vector unit has: one active lane after another.
template <typename Lambda>
Routine scalar(Lambda /*lane*/) {
  return Loops<Lambda>::routine(&Loops<Lambda>::activeLanes);
}

/// For common instructions, with one result. The lambda must be defined for any input, and should not branch.
template <typename Lambda>
Routine vectorised(Lambda lane) {
#ifdef __x86_64__
  if (vectorUnit() == VectorUnit::Avx512) return Loops<Lambda>::routine(&Loops<Lambda>::avx512);
  if (vectorUnit() == VectorUnit::Avx2) return Loops<Lambda>::routine(&Loops<Lambda>::avx2);
#endif
  return scalar(lane);
}

}  // namespace wb::emulator::isa
