#include "gpu/emulator/ptx/builder.h"

#include <algorithm>
#include <utility>

#include "gpu/base/text.h"

namespace wb::emulator {
namespace {

/// Undoes C's escapes. nvcc writes each byte outside ASCII as three octal digits.
std::string unescaped(std::string_view text) {
  const auto octal = [&](size_t at) { return at < text.size() && text[at] >= '0' && text[at] <= '7'; };
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\\' || at + 1 == text.size()) {
      plain += text[at];
    } else if (octal(at + 1)) {
      int code = 0;
      for (int digits = 0; digits < 3 && octal(at + 1); ++digits) code = code * 8 + (text[++at] - '0');
      plain += static_cast<char>(code);
    } else {
      ++at;
      plain += text[at] == 'n' ? '\n' : text[at] == 't' ? '\t' : text[at];
    }
  }
  return plain;
}

/// Only a whole operand may be a label, and only a register inside an address may have an offset.
void checkParts(const Operand& operand) {
  if (operand.kind == Operand::Kind::Register && operand.value != 0) {
    throw PtxMistake(say("`{}` has an offset outside an address", shortened(operand.name)));
  }
  for (const Operand& item : operand.items) {
    if (item.kind == Operand::Kind::Label) throw PtxMistake(say("`{}` is not declared", shortened(item.name)));
    checkParts(item);
  }
}

}  // namespace

ModuleBuilder::ModuleBuilder(std::shared_ptr<const std::string> text) : reached_(text->data()), counted_(text->data()) {
  module_.text = std::move(text);
}

Module ModuleBuilder::finish() {
  for (const auto& [alias, target] : aliases_) {
    Function copy = module_.functions[target];
    copy.name = module_.functions[alias].name;
    copy.linkage = module_.functions[alias].linkage;
    module_.functions[alias] = std::move(copy);
  }
  return std::move(module_);
}

uint32_t ModuleBuilder::line() {
  if (reached_ > counted_)
    line_ += static_cast<uint32_t>(std::count(std::exchange(counted_, reached_), reached_, '\n'));
  return line_;
}

void ModuleBuilder::version(std::string_view text) {
  for (const char digit : text) {
    if (digit != '.') module_.version = module_.version * 10 + static_cast<uint32_t>(digit - '0');
  }
}

void ModuleBuilder::addressSize() {
  if (expressions_.takeCount() != 64) throw PtxMistake(say("only 64-bit addresses are emulated"));
}

void ModuleBuilder::file() {
  while (expressions_.size() > 1) expressions_.take();  // A time stamp and a size.
  module_.files[static_cast<uint32_t>(expressions_.takeCount())] = unescaped(quoted_);
}

void ModuleBuilder::alias() {
  const std::vector<Operand> names = expressions_.takeAll();
  if (names.size() != 2 || names[0].kind != Operand::Kind::Function || names[1].kind != Operand::Kind::Function) {
    throw PtxMistake(say("an alias needs two functions"));
  }
  aliases_.emplace_back(names[0].index, names[1].index);
}

void ModuleBuilder::beginFunction(std::string_view keyword) {
  function_.kernel = keyword.starts_with(".entry");
  function_.linkage = std::exchange(declaration_, {}).linkage;
  scopes_.enter();
}

void ModuleBuilder::functionName(std::string_view name) {
  function_.name = name;
  function_.results = std::exchange(function_.parameters, {});
  const auto known = scopes_.findInModule(name, Operand::Kind::Function);
  functionIndex_ = known.value_or(static_cast<uint32_t>(module_.functions.size()));
  if (known) return;
  scopes_.declareInModule(name, Operand::Kind::Function, functionIndex_);
  module_.functions.emplace_back();
}

void ModuleBuilder::parameter() {
  if (declaration_.space != Space::Parameter) throw PtxMistake(say("a parameter must be in the .param space"));
  function_.parameters.push_back(static_cast<uint32_t>(function_.variables.size() - 1));
  endDeclaration();
}

void ModuleBuilder::tuning(std::string_view text) {
  if (expressions_.size() > 3) throw PtxMistake(say("a launch bound has at most three numbers"));
  std::array<uint32_t, 3> numbers{1, 1, 1};
  for (size_t left = expressions_.size(); left > 0; --left)
    numbers[left - 1] = static_cast<uint32_t>(expressions_.takeCount());
  if (text.starts_with(".maxntid")) function_.maxThreads = numbers;
  if (text.starts_with(".reqntid")) function_.requiredThreads = numbers;
  if (text.starts_with(".reqnctapercluster")) function_.clusterShape = numbers;
  if (text.starts_with(".minnctapersm")) function_.minBlocksPerSm = numbers[0];
  if (text.starts_with(".maxnreg")) function_.maxRegisters = numbers[0];
}

void ModuleBuilder::beginBlock() {
  function_.defined = true;
  ++blocks_;
  scopes_.enter();
}

void ModuleBuilder::endBlock() {
  --blocks_;
  scopes_.leave(function_);
}

void ModuleBuilder::endFunction() {
  scopes_.leave(function_);
  Function& entry = module_.functions[functionIndex_];
  if (entry.defined && function_.defined) throw PtxMistake(say("`{}` is declared twice", shortened(entry.name)));
  if (!entry.defined) entry = std::move(function_);
  function_ = {};
  location_ = -1;
  latestLocations_.clear();
}

ModuleBuilder::Position ModuleBuilder::takePosition() {
  Position position{};
  for (size_t left = position.size(); left > 0; --left)
    position[left - 1] = static_cast<uint32_t>(expressions_.takeCount());
  return position;
}

int32_t ModuleBuilder::locationOf(Position position, int32_t inlinedAt) {
  const auto [entry, added] =
      locations_.try_emplace({position, inlinedAt}, static_cast<int32_t>(module_.locations.size()));
  if (added) module_.locations.push_back({position[0], position[1], position[2], inlinedAt});
  return entry->second;
}

void ModuleBuilder::loc() {
  int32_t inlinedAt = -1;
  if (expressions_.size() > 3) {
    // inlined_at gives only a position. The rest of the chain is that of the latest .loc with that position.
    const Position call = takePosition();
    const auto latest = latestLocations_.find(call);
    inlinedAt = latest != latestLocations_.end() ? latest->second : locationOf(call, -1);
  }
  const Position position = takePosition();
  location_ = latestLocations_[position] = locationOf(position, inlinedAt);
  if (function_.location < 0) function_.location = location_;
}

void ModuleBuilder::branchTargets() {
  const std::vector<Operand> labels = expressions_.takeAll();
  const size_t list = function_.branchTargets.size();
  for (size_t item = 0; item < labels.size(); ++item) scopes_.awaitLabel(labels[item].name, true, list, item);
  function_.branchTargets.emplace_back(labels.size());
  scopes_.declare(label_, Operand::Kind::Targets, list);
}

void ModuleBuilder::guard() {
  expressions_.finish();
  instruction_.guard = expressions_.take();
  if (instruction_.guard->kind != Operand::Kind::Register || instruction_.guard->type != Type::Pred) {
    throw PtxMistake(say("a guard must be a predicate register"));
  }
}

void ModuleBuilder::opcode(std::string_view text) {
  instruction_.name = text;
  instruction_.location = location_;
  instruction_.ptxLine = line();
}

void ModuleBuilder::instruction() {
  instruction_.operands = expressions_.takeAll();
  for (size_t item = 0; item < instruction_.operands.size(); ++item) {
    const Operand& operand = instruction_.operands[item];
    checkParts(operand);
    // Even a label that is known already may be hidden by one further down in this block.
    if (operand.kind == Operand::Kind::Label)
      scopes_.awaitLabel(operand.name, false, function_.instructions.size(), item);
  }
  function_.instructions.push_back(std::exchange(instruction_, {}));
}

}  // namespace wb::emulator
