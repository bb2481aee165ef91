#include "gpu/emulator/device/code/joined_accesses.h"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "gpu/emulator/device/code/value_flow.h"

namespace wb::emulator {
namespace {

constexpr int kWidestBits = 4;

/// How many low bits of each register are known to be zero, up to the widest access's.
class KnownZeros {
 public:
  KnownZeros(const Function& function, const std::function<std::uint64_t(const Operand&)>& offsetOf)
      : offsetOf_(offsetOf), zeros_(function.registers.size(), kWidestBits) {
    for (bool changed = true; std::exchange(changed, false);) {
      for (const Instruction& instruction : function.instructions) {
        const int zeros = ofResult(instruction);
        for (const std::uint32_t reg : registersWrittenBy(instruction)) {
          changed = changed || zeros < zeros_[reg];
          zeros_[reg] = std::min(zeros_[reg], zeros);
        }
      }
    }
  }

  [[nodiscard]] int of(const Operand& operand) const {
    const auto ofNumber = [](std::uint64_t number) { return std::min(std::countr_zero(number), kWidestBits); };
    switch (operand.kind) {
      case Operand::Kind::Register: return zeros_[operand.index];
      case Operand::Kind::Integer: return ofNumber(operand.value);
      case Operand::Kind::ModuleVariable:
      case Operand::Kind::FunctionVariable: return ofNumber(offsetOf_(operand) + operand.value);
      default: return 0;
    }
  }

 private:
  [[nodiscard]] int ofResult(const Instruction& instruction) const {
    const std::string_view opcode = instruction.opcode();
    const std::vector<Operand>& operands = instruction.operands;
    if (operands.size() < 2 || operands[0].kind != Operand::Kind::Register) return 0;
    if (opcode == "mov") return of(operands[1]);
    if (operands.size() < 3 || instruction.has("hi")) return 0;
    const int left = of(operands[1]);
    const int right = of(operands[2]);
    if (opcode == "add" || opcode == "sub" || opcode == "or" || opcode == "xor" || opcode == "selp")
      return std::min(left, right);
    if (opcode == "and") return std::max(left, right);
    if (opcode == "mul") return left + right;
    if (opcode == "mad" && operands.size() == 4) return std::min(left + right, of(operands[3]));
    if (opcode == "shl")
      return left + (operands[2].kind == Operand::Kind::Integer ? static_cast<int>(operands[2].value & 63) : 0);
    return 0;
  }

  const std::function<std::uint64_t(const Operand&)>& offsetOf_;
  std::vector<int> zeros_;
};

/// Accesses of one kind and size through one pointer, with nothing between them that they could not be moved across.
struct AccessRun {
  int alignment = 1;
  std::map<std::int64_t, std::uint32_t> instructionAt;  ///< By offset.
};
/// The pointer's kind and index, and the bytes of each access.
using RunKey = std::tuple<Operand::Kind, std::uint32_t, int>;

void joinRun(AccessRun& run, int bytes, bool stores, std::map<std::uint32_t, std::uint8_t>& joined) {
  for (int width = std::min(run.alignment, bytes >= 4 ? 16 : 4); width > bytes && bytes > 1; width /= 2) {
    for (auto first = run.instructionAt.begin(); first != run.instructionAt.end();) {
      const auto end = run.instructionAt.lower_bound((first->first & -width) + width);
      const auto covered = std::distance(first, end) * bytes;
      // A load may take a fourth word that nobody wants.
      if (covered != width && (stores || covered != 12)) {
        first = end;
        continue;
      }
      const auto [earliest, latest] =
          std::minmax_element(first, end, [](const auto& one, const auto& other) { return one.second < other.second; });
      for (auto member = first; member != end; ++member) joined[member->second] = 0;
      joined[(stores ? latest : earliest)->second] = static_cast<std::uint8_t>(width);
      first = run.instructionAt.erase(first, end);
    }
  }
}

bool touchesSharedMemory(const Instruction& instruction) {
  const std::string_view opcode = instruction.opcode();
  if (opcode != "ld" && opcode != "st")
    return opcode == "atom" || opcode == "red" || opcode == "membar" || opcode == "fence" || opcode == "cp" ||
           opcode == "mbarrier";
  return instruction.space() == Space::Shared || instruction.space() == Space::Generic;
}

}  // namespace

std::map<std::uint32_t, std::uint8_t> joinedSharedAccesses(
    const Function& function, const FlowGraph& graph, const std::function<std::uint64_t(const Operand&)>& offsetOf) {
  std::map<std::uint32_t, std::uint8_t> joined;
  if (std::ranges::count(function.instructions, Space::Shared, &Instruction::space) < 2) return joined;
  const KnownZeros zeros(function, offsetOf);
  std::map<RunKey, AccessRun> runs;
  bool stores = false;
  const auto endRuns = [&](auto ends) {
    for (auto run = runs.begin(); run != runs.end();) {
      const bool ending = ends(run->first);
      if (ending) joinRun(run->second, std::get<2>(run->first), stores, joined);
      run = ending ? runs.erase(run) : std::next(run);
    }
  };
  const auto all = [](const RunKey&) { return true; };
  for (const FlowGraph::Node& node : graph.nodes) {
    for (std::uint32_t index = node.begin; index < node.end; ++index) {
      const Instruction& instruction = function.instructions[index];
      if (touchesSharedMemory(instruction)) {
        const bool isStore = instruction.opcode() == "st";
        const size_t place = isStore ? 0 : 1;
        const std::vector<Type> types = instruction.types();
        // Only "ld.shared.TYPE" and "st.shared.TYPE" are joined.
        const bool plain = (isStore || instruction.opcode() == "ld") && instruction.space() == Space::Shared &&
                           !instruction.guard && instruction.modifiers().size() == 2 && types.size() == 1 &&
                           instruction.operands.size() == 2 &&
                           instruction.operands[place].kind == Operand::Kind::Address;
        if (isStore != stores || (!plain && instruction.opcode() != "ld")) endRuns(all);
        stores = isStore;
        if (plain) {
          const Operand& base = instruction.operands[place].items[0];
          AccessRun& run = runs[{base.kind, base.index, bytesOf(types[0])}];
          run.alignment = 1 << zeros.of(base);
          run.instructionAt.try_emplace(instruction.operands[place].value, index);
        }
      }
      for (const std::uint32_t reg : registersWrittenBy(instruction)) {
        endRuns(
            [&](const RunKey& key) { return std::get<0>(key) == Operand::Kind::Register && std::get<1>(key) == reg; });
      }
    }
    endRuns(all);
  }
  return joined;
}

}  // namespace wb::emulator
