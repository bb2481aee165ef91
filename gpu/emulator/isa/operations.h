#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "gpu/emulator/ptx/module.h"

/// What every instruction that goes from registers to registers computes, for a whole warp at once.
namespace wb::emulator {

inline constexpr int kLanes = 32;
/// Bit n stands for lane n.
using LaneMask = uint32_t;
inline constexpr LaneMask kAllLanes = 0xffffffff;

/// How one register of a warp lies in memory. No alignment is required beyond the element's, but 64 bytes is fastest.
enum class Storage : uint8_t {
  Mask,    ///< A predicate: one LaneMask.
  Word,    ///< uint32_t[32], for 8, 16 and 32 bits. Readers ignore the bits above the type that they read.
  Double,  ///< uint64_t[32]
  Quad,    ///< .b128: uint64_t[32] of low halves, then uint64_t[32] of high halves.
};

constexpr Storage storageOf(Type type) {
  switch (type) {
    case Type::Pred: return Storage::Mask;
    case Type::B64:
    case Type::U64:
    case Type::S64:
    case Type::F64:
    case Type::Opaque: return Storage::Double;
    case Type::B128: return Storage::Quad;
    default: return Storage::Word;
  }
}

constexpr size_t bytesOf(Storage storage) {
  return storage == Storage::Mask ? sizeof(LaneMask) : size_t{64} << static_cast<int>(storage);
}

/// `slots[i]` points at the storage of Operation::slots[i]. Only `lanes` are written; the other lanes may hold
/// anything, and nothing traps. A result may be the same register as a source.
using Compute = void (*)(void* const* slots, LaneMask lanes, uint32_t detail);

inline constexpr size_t kMostSlots = 8;

struct Slot {
  /// Never nested or negated. What the caller points the slot at depends on its kind:
  /// - Register: the register. Its storage is always `storage`.
  /// - Integer: `value` in every lane, already converted to the instruction's type (for a Mask, the mask itself).
  /// - Special, ModuleVariable, FunctionVariable, Function: its value or address in every lane.
  /// - Sink: scratch space.
  Operand operand;
  Storage storage = Storage::Word;
  bool written = false;
  /// The warp's carry flag, which the caller keeps as one more predicate. `operand` is then a Sink.
  bool carry = false;
};

/// The part of an SM that does the work, for the time model.
enum class Pipe : uint8_t { Move, Integer, Single, Double, Half, Special };

struct Operation {
  Compute compute = nullptr;
  uint32_t detail = 0;      ///< To pass to `compute`.
  std::vector<Slot> slots;  ///< Those written come first.
  Pipe pipe = Pipe::Integer;
};

/// Empty for an instruction that needs more than registers (ld, st, cvta, isspacep, bra, call, bar, shfl, vote,
/// activemask, atom…), for one that is not known, and for one whose operands do not fit it. The guard is the caller's.
std::optional<Operation> findOperation(const Instruction& instruction);

/// Joins each mul to the adds and subs that use it, as fma, where ptxas would. Call it once, before findOperation().
/// Instructions keep their indices.
void contractMultiplies(Function& function);

/// The new value of an atomic's target, or the next partial result of a redux. Only cas reads `c`, the replacement.
/// Values are in the low bits; bits above the type are ignored, and are zero in the result.
using Combine = uint64_t (*)(uint64_t old, uint64_t b, uint64_t c);

/// For one element of an atom, red or redux instruction; null if it is unknown. `space` is where the target really
/// lies: single-precision sums flush subnormal numbers in global memory, and keep them in shared memory.
Combine findCombine(const Instruction& instruction, Space space = Space::Global);

}  // namespace wb::emulator
