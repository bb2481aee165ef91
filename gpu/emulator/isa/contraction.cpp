#include <algorithm>
#include <map>
#include <string>

#include "gpu/emulator/isa/operations.h"

/// ptxas fuses a mul that has no rounding modifier when all its uses are adds and subs without one, in its own basic
/// block, perhaps through a neg or a mov. Where two products meet, one with a single use goes first, then the left one.
namespace wb::emulator {
namespace {

struct Mention {
  uint32_t instruction;
  uint32_t operand;
};

/// An add or sub that takes the product.
struct Sum {
  Mention at;
  bool negated;
};

struct Product {
  uint32_t instruction;
  std::vector<Sum> sums;
};

/// The fma that can stand for an add, sub or mul; empty if there is none.
std::string_view fusedName(const Instruction& instruction) {
  static const auto kNames = [] {
    std::map<std::string, std::string, std::less<>> names;
    for (const std::string type : {".f32", ".f64", ".f16", ".f16x2", ".bf16", ".bf16x2"}) {
      for (const std::string flags : {"", ".ftz", ".sat", ".ftz.sat"})
        names[flags + type] = ("fma.rn" + flags).append(type);
    }
    return names;
  }();
  const auto found = kNames.find(instruction.name.substr(instruction.opcode().size()));
  return found == kNames.end() || instruction.operands.size() != 3 ? std::string_view{} : found->second;
}

class Contraction {
 public:
  explicit Contraction(Function& function)
      : code_(function.instructions), mentions_(function.registers.size()), blocks_(code_.size() + 1) {
    for (const std::vector<uint32_t>& targets : function.branchTargets) {
      for (const uint32_t target : targets) blocks_[target] = 1;
    }
    for (uint32_t at = 0; at < code_.size(); ++at) {
      const std::string_view opcode = code_[at].opcode();
      if (opcode == "bra" || opcode == "brx" || opcode == "call") blocks_[at + 1] = 1;
      for (uint32_t operand = 0; operand < code_[at].operands.size(); ++operand)
        note(code_[at].operands[operand], {at, operand});
    }
    for (size_t at = 1; at < blocks_.size(); ++at) blocks_[at] += blocks_[at - 1];
  }

  void run() {
    std::vector<Product> products;
    for (uint32_t at = 0; at < code_.size(); ++at) {
      if (code_[at].opcode() != "mul" || fusedName(code_[at]).empty() || code_[at].has("sat")) continue;
      Product product{at, {}};
      if (gather(product, at, false, 0) && !product.sums.empty()) products.push_back(std::move(product));
    }
    std::ranges::stable_sort(products, {}, [](const Product& product) {
      return std::pair(product.sums.size() > 1, product.sums[0].at.operand);
    });
    for (const Product& product : products) {
      if (!std::ranges::all_of(product.sums,
                               [&](const Sum& sum) { return code_[sum.at.instruction].opcode() != "fma"; }))
        continue;
      for (const Sum& sum : product.sums) fuse(code_[product.instruction], sum);
    }
  }

 private:
  void note(const Operand& operand, Mention mention) {
    if (operand.kind == Operand::Kind::Register) mentions_[operand.index].push_back(mention);
    if (operand.kind == Operand::Kind::Label) blocks_[operand.index] = 1;
    for (const Operand& item : operand.items) note(item, mention);
  }

  /// Whether the factors still hold their values when instruction `later` runs.
  [[nodiscard]] bool factorsLast(uint32_t mul, uint32_t later) const {
    return std::ranges::none_of(code_[mul].operands.begin() + 1, code_[mul].operands.end(), [&](const Operand& factor) {
      if (factor.kind != Operand::Kind::Register) return false;
      const std::vector<Mention>& all = mentions_[factor.index];
      return std::any_of(std::ranges::lower_bound(all, mul, {}, &Mention::instruction),
                         std::ranges::lower_bound(all, later, {}, &Mention::instruction),
                         [](const Mention& mention) { return mention.operand == 0; });
    });
  }

  /// Adds the uses of what instruction `from` writes. False if one of them needs the rounded product.
  bool gather(Product& product, uint32_t from, bool negated, int depth) const {
    constexpr int kMostCopies = 4;
    const Operand& result = code_[from].operands[0];
    if (result.kind != Operand::Kind::Register || code_[from].guard || depth > kMostCopies) return false;
    const Instruction& mul = code_[product.instruction];
    return std::ranges::all_of(mentions_[result.index], [&](const Mention& use) {
      if (use.instruction == from && use.operand == 0) return true;
      const Instruction& user = code_[use.instruction];
      if (use.instruction <= from || use.operand == 0 || blocks_[use.instruction] != blocks_[from] ||
          !user.operands[use.operand].items.empty())
        return false;
      if (user.opcode() == "mov" || user.opcode() == "neg")
        return gather(product, use.instruction, negated != (user.opcode() == "neg"), depth + 1);
      if ((user.opcode() != "add" && user.opcode() != "sub") || fusedName(user).empty()) return false;
      if (user.types() != mul.types() || user.has("ftz") != mul.has("ftz") ||
          !factorsLast(product.instruction, use.instruction))
        return false;
      if (std::ranges::any_of(product.sums, [&](const Sum& sum) { return sum.at.instruction == use.instruction; }))
        return false;
      product.sums.push_back({use, negated});
      return true;
    });
  }

  /// The mul stays, and nothing reads its result any more.
  void fuse(const Instruction& mul, const Sum& sum) {
    Instruction& user = code_[sum.at.instruction];
    const bool subtracts = user.opcode() == "sub";
    user.name = fusedName(user);
    user.operands = {user.operands[0], mul.operands[1], mul.operands[2], user.operands[3 - sum.at.operand]};
    user.operands[1].negated = sum.negated != (subtracts && sum.at.operand == 2);
    user.operands[3].negated = subtracts && sum.at.operand == 1;
  }

  std::vector<Instruction>& code_;
  std::vector<std::vector<Mention>> mentions_;  ///< Of each register, in order.
  std::vector<uint32_t> blocks_;                ///< The basic block of each instruction.
};

}  // namespace

void contractMultiplies(Function& function) { Contraction(function).run(); }

}  // namespace wb::emulator
