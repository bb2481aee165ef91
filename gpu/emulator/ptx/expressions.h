#pragma once

#include <stdexcept>
#include <string_view>
#include <vector>

#include "gpu/emulator/ptx/module.h"

namespace wb::emulator {

/// Something wrong with the PTX. The parser adds the line.
class PtxMistake : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Brackets or blocks inside one another. The parser recurses once for each.
inline constexpr size_t kDeepestNesting = 64;

/// An Integer or a Float, from any of PTX's spellings.
Operand numberFrom(std::string_view text);

/// Folds the tokens of expressions into operands, as they arrive from left to right.
class Expressions {
 public:
  void push(Operand operand);
  void prefix(char sign);
  void infix(char sign);
  void open();
  /// Gathers what arrived since open() into an Address, a Vector or a List.
  void close(char bracket);
  /// Applies the operators that are still waiting.
  void finish() { reduceDownTo(0); }

  Operand take();
  /// The latest operand, which must be a whole number up to `most`.
  uint64_t takeCount(uint64_t most = UINT32_MAX);
  std::vector<Operand> takeAll() { return takeFrom(0); }
  [[nodiscard]] size_t size() const { return operands_.size(); }

 private:
  struct Waiting {
    char sign;
    int precedence;
  };
  struct Group {
    size_t operands;
    size_t operators;
  };

  void reduceDownTo(int precedence);
  std::vector<Operand> takeFrom(size_t first);

  std::vector<Operand> operands_;
  std::vector<Waiting> operators_;
  std::vector<Group> groups_;
};

}  // namespace wb::emulator
