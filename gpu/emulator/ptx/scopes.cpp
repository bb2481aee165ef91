#include "gpu/emulator/ptx/scopes.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>

#include "gpu/base/text.h"
#include "gpu/emulator/ptx/expressions.h"

namespace wb::emulator {
namespace {

bool isSpecialRegister(std::string_view name) {
  // clang-format off
  constexpr std::array<std::string_view, 23> kStarts{
      "%tid", "%ntid", "%ctaid", "%nctaid", "%laneid", "%lanemask_", "%warpid", "%nwarpid", "%smid", "%nsmid",
      "%gridid", "%clock", "%globaltimer", "%envreg", "%pm", "%cluster", "%ncluster", "%is_explicit_cluster",
      "%total_smem_size", "%aggr_smem_size", "%dynamic_smem_size", "%reserved_smem_", "%current_graph_exec"};
  // clang-format on
  return std::ranges::any_of(kStarts, [&](std::string_view start) { return name.starts_with(start); });
}

}  // namespace

void Scopes::enter() {
  if (depth() == kDeepestNesting) throw PtxMistake(say("blocks are nested more than {} deep", kDeepestNesting));
  scopes_.emplace_back();
}

void Scopes::leave(Function& function) {
  const Scope scope = std::move(scopes_.back());
  scopes_.pop_back();
  for (const Awaited& awaited : scope.awaited) {
    const auto found = scope.names.find(awaited.name);
    if (found == scope.names.end() && depth() > 0) {
      scopes_.back().awaited.push_back(awaited);
    } else if (found == scope.names.end() || found->second.kind != Operand::Kind::Label) {
      throw PtxMistake(say("`{}` is not declared in {}", shortened(awaited.name), shortened(function.name)));
    } else if (awaited.inTargets) {
      function.branchTargets[awaited.list][awaited.item] = found->second.index;
    } else {
      function.instructions[awaited.list].operands[awaited.item].index = found->second.index;
    }
  }
}

void Scopes::add(Scope& scope, std::string_view name, Meaning meaning) {
  if (!scope.names.emplace(name, meaning).second) throw PtxMistake(say("`{}` is declared twice", shortened(name)));
}

void Scopes::declare(std::string_view name, Operand::Kind kind, size_t index) {
  add(scopes_.back(), name, {kind, Type::B64, static_cast<uint32_t>(index)});
}

void Scopes::declareInModule(std::string_view name, Operand::Kind kind, size_t index) {
  add(scopes_.front(), name, {kind, Type::B64, static_cast<uint32_t>(index)});
}

void Scopes::declareRegisters(std::string_view name, Type type, std::optional<uint32_t> count) {
  if (count) {
    scopes_.back().ranges[name] = {type, *count};
  } else {
    add(scopes_.back(), name, {Operand::Kind::Register, type, kUnnumbered});
  }
}

std::optional<uint32_t> Scopes::findInModule(std::string_view name, Operand::Kind kind) const {
  const auto found = scopes_.front().names.find(name);
  if (found == scopes_.front().names.end() || found->second.kind != kind) return std::nullopt;
  return found->second.index;
}

Scopes::Meaning* Scopes::find(Scope& scope, std::string_view name) {
  if (const auto found = scope.names.find(name); found != scope.names.end()) return &found->second;
  if (scope.ranges.empty()) return nullptr;
  const size_t digits = name.find_last_not_of("0123456789") + 1;
  const auto range = scope.ranges.find(name.substr(0, digits));
  if (range == scope.ranges.end()) return nullptr;
  uint32_t number = 0;
  const auto parsed = std::from_chars(name.data() + digits, name.data() + name.size(), number);
  if (parsed.ec != std::errc{} || number >= range->second.count) return nullptr;
  return &scope.names.emplace(name, Meaning{Operand::Kind::Register, range->second.type, kUnnumbered}).first->second;
}

Operand Scopes::resolve(std::string_view reference, Function& function) {
  const size_t dot = reference.find('.');
  const std::string_view name = reference.substr(0, dot);
  for (Scope& scope : std::views::reverse(scopes_)) {
    Meaning* meaning = find(scope, name);
    if (meaning == nullptr) continue;
    if (meaning->index == kUnnumbered) {
      meaning->index = static_cast<uint32_t>(function.registers.size());
      function.registers.push_back({name, meaning->type});
    }
    return {.kind = meaning->kind,
            .type = meaning->type,
            .index = meaning->index,
            .name = name,
            .selector = dot == std::string_view::npos ? std::string_view{} : reference.substr(dot + 1)};
  }
  if (reference == "_") return {.kind = Operand::Kind::Sink};
  if (reference == "WARP_SZ") return {.kind = Operand::Kind::Integer, .value = 32};
  return {.kind = isSpecialRegister(name) ? Operand::Kind::Special : Operand::Kind::Label, .name = reference};
}

void Scopes::awaitLabel(std::string_view name, bool inTargets, size_t list, size_t item) {
  scopes_.back().awaited.push_back({name, inTargets, list, item});
}

}  // namespace wb::emulator
