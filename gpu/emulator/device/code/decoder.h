#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gpu/emulator/device/code/program_builder.h"
#include "gpu/emulator/device/code/value_flow.h"

namespace wb::emulator {

/// Turns one function of PTX into a routine. decoder.cpp has registers and arithmetic, decode_memory.cpp the accesses,
/// decode_async.cpp asynchronous copies and their barriers, and decode_control.cpp whatever ends a basic block.
class Decoder {
 public:
  Decoder(ProgramBuilder& builder, SymbolRef function, LineId caller);
  void decode(std::uint32_t routine);

 private:
  /// Thrown for an instruction that cannot be emulated. Without a name of its own it is reported by its opcode.
  struct NotEmulated {
    std::string what;
  };

  void layOutVariables();
  [[nodiscard]] std::vector<LocalRange> rangesOf(const std::vector<std::uint32_t>& variables) const;
  void decodeNode(std::uint32_t node);
  void decodeInstruction();
  void charge(std::uint32_t BlockCharges::* counter) { ++(program_.charges.back().*counter); }

  [[nodiscard]] const Instruction& instruction() const { return function_.instructions[index_]; }
  [[nodiscard]] const Operand& operand(size_t index) const;
  [[nodiscard]] const Variable* variableOf(const Operand& operand) const;
  [[nodiscard]] bool isKernelArgument(const Operand& operand) const;
  OriginMask originOf(const Operand& variable, bool loaded, std::int64_t offset);

  Ref read(const Operand& source, Storage storage);
  /// An immediate is converted to `type`.
  Ref readAs(const Operand& source, Type type);
  Ref addressOf(const Operand& symbol, Storage storage);
  Ref write(const Operand& target, Storage storage);
  Ref temporary(Storage storage);

  /// An op under the instruction's guard.
  Op guarded(Action action, std::uint32_t detail, std::initializer_list<Ref> refs, std::uint8_t written);
  /// The first register is the result.
  Op guardedCompute(Compute compute, std::uint32_t detail, std::initializer_list<Ref> refs);
  void emit(const Op& op) { program_.ops.push_back(op); }
  void emitOperation(const Operation& operation);
  /// Emits an instruction that is not in the PTX.
  void emitHelper(std::string_view name, std::vector<Operand> operands);
  void emitMove(const Operand& target, Ref source, Storage storage);
  [[nodiscard]] bool mayShare(const Operand& target) const;

  bool decodeMemory();
  Site siteOf(AccessKind kind, const Operand& address, Space space, Ref& addressRef);
  void addElements(Site& site, Op& op, std::span<const Operand> elements, Type type);
  std::uint32_t addSite(const Site& site);
  void emitAccess(const Site& site, Op op);
  void decodeLoad();
  void decodeSpeculativeLoad(Site site, const Op& op, std::span<const Operand> elements);
  void emitGatedChecks();
  void decodeStore();
  void decodeAtomic();

  void decodeAddressCast();
  void decodeSpaceTest();

  Site mbarrierSite(AccessKind kind, const Operand& address, Ref& addressRef);
  void updateMbarrier(const Operand& address, const Operand& token, Combine combine, Ref arrivals, Ref bytes);
  void decodeMbarrier();
  /// A load and a store, whose sites follow each other.
  std::pair<Op, Op> copyOps(Space from, Space to, std::uint8_t bytes, bool counted);
  void decodeAsyncCopy();
  void decodeBulkCopy();

  void decodeExit(BasicBlock& block);
  void decodeCall(BasicBlock& block);
  void decodeBarrier(BasicBlock& block);
  void decodeCollective(BasicBlock& block);

  ProgramBuilder& builder_;
  Program& program_;
  SymbolRef symbol_;
  Function function_;
  FlowGraph graph_;
  std::vector<std::uint32_t> offsets_;  ///< For each variable: in local or shared memory, or in the kernel's arguments.
  std::uint32_t localBytes_ = 0;
  std::optional<ValueFlow> flow_;
  std::map<std::uint32_t, std::uint8_t> joined_;  ///< See joinedSharedAccesses().
  std::vector<std::optional<Ref>> places_;        ///< For each register of the PTX, once it has been named.
  std::vector<Storage> storages_;                 ///< For each register of the frame.
  std::optional<Ref> carry_;
  std::multimap<std::uint32_t, std::pair<ValueFlow::Gate, Op>> gatedChecks_;  ///< By the gate's instruction.
  std::uint32_t firstBlock_ = 0;
  std::uint32_t node_ = 0, index_ = 0;  ///< What is being decoded.
  LineId line_;
  bool library_ = false;
};

}  // namespace wb::emulator
