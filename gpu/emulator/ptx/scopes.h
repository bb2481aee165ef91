#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "gpu/emulator/ptx/module.h"

namespace wb::emulator {

/// What each name means at the place that the parser has reached. The outermost scope is the module's.
class Scopes {
 public:
  Scopes() : scopes_(1) {}

  void enter();
  /// Points the scope's forward branches at their labels. Those that it cannot resolve pass to the scope around it.
  void leave(Function& function);
  [[nodiscard]] size_t depth() const { return scopes_.size() - 1; }

  void declare(std::string_view name, Operand::Kind kind, size_t index);
  /// With a count, declares name0, name1…
  void declareRegisters(std::string_view name, Type type, std::optional<uint32_t> count);
  /// The index of what the module's scope calls `name`, which must be of this kind.
  [[nodiscard]] std::optional<uint32_t> findInModule(std::string_view name, Operand::Kind kind) const;
  void declareInModule(std::string_view name, Operand::Kind kind, size_t index);

  /// Adds a register to the function when it is first named. An unknown name is taken for a label that is yet to come.
  Operand resolve(std::string_view reference, Function& function);
  /// Notes that an operand of the latest instruction, or an entry of the latest branch targets, names a label.
  void awaitLabel(std::string_view name, bool inTargets, size_t list, size_t item);

 private:
  static constexpr uint32_t kUnnumbered = UINT32_MAX;
  struct Meaning {
    Operand::Kind kind;
    Type type;
    uint32_t index;
  };
  struct Range {
    Type type;
    uint32_t count;
  };
  struct Awaited {
    std::string_view name;
    bool inTargets;
    size_t list;
    size_t item;
  };
  struct Scope {
    std::unordered_map<std::string_view, Meaning> names;
    std::unordered_map<std::string_view, Range> ranges;
    std::vector<Awaited> awaited;
  };

  static Meaning* find(Scope& scope, std::string_view name);
  static void add(Scope& scope, std::string_view name, Meaning meaning);

  std::vector<Scope> scopes_;
};

}  // namespace wb::emulator
