#include "gpu/emulator/ptx/expressions.h"

#include <bit>
#include <charconv>

#include "gpu/base/text.h"

namespace wb::emulator {
namespace {

using Kind = Operand::Kind;
constexpr int kPrefixPrecedence = 7;

int precedenceOf(char sign) {
  switch (sign) {
    case '|': return 1;
    case '^': return 2;
    case '&': return 3;
    case '<':
    case '>': return 4;
    case '+':
    case '-': return 5;
    default: return 6;
  }
}

template <typename Number, typename... Base>
Number digitsOf(std::string_view digits, std::string_view whole, Base... base) {
  Number number{};
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base...);
  if (error != std::errc{} || end != digits.data() + digits.size()) {
    throw PtxMistake(say("`{}` is not a number that fits in 64 bits", shortened(whole)));
  }
  return number;
}

bool isVariable(const Operand& operand) {
  return operand.kind == Kind::ModuleVariable || operand.kind == Kind::FunctionVariable;
}

void applyPrefix(char sign, Operand& operand) {
  const auto bits = static_cast<uint64_t>(operand.value);
  if (sign == '+') return;
  if (operand.kind == Kind::Integer) {
    operand.value = static_cast<int64_t>(sign == '-' ? 0 - bits : sign == '~' ? ~bits : uint64_t{bits == 0});
  } else if (operand.kind == Kind::Float && sign == '-') {
    operand.value = static_cast<int64_t>(bits ^ uint64_t{1} << (8 * bytesOf(operand.type) - 1));
  } else if (operand.kind == Kind::Register && sign == (operand.type == Type::Pred ? '!' : '-')) {
    operand.negated = !operand.negated;
  } else {
    throw PtxMistake(say("`{}` cannot be applied to this operand", sign));
  }
}

int64_t folded(char sign, int64_t left, int64_t right) {
  const auto a = static_cast<uint64_t>(left);
  const auto b = static_cast<uint64_t>(right);
  switch (sign) {
    case '|': return left | right;
    case '^': return left ^ right;
    case '&': return left & right;
    case '<': return static_cast<int64_t>(a << (b & 63));
    case '>': return left >> (b & 63);
    case '+': return static_cast<int64_t>(a + b);
    case '-': return static_cast<int64_t>(a - b);
    case '*': return static_cast<int64_t>(a * b);
    default:
      if (right == 0) throw PtxMistake(say("a constant is divided by zero"));
      return right == -1 ? static_cast<int64_t>(0 - a) : left / right;
  }
}

void applyInfix(char sign, Operand& left, Operand right) {
  const bool offsets = (sign == '+' || sign == '-') && (isVariable(left) || left.kind == Kind::Register);
  if (right.kind == Kind::Integer && (left.kind == Kind::Integer || offsets)) {
    left.value = folded(sign, left.value, right.value);
  } else if (sign == '|' && left.kind != Kind::Pair) {
    Operand pair{.kind = Kind::Pair};
    pair.items.push_back(std::move(left));
    pair.items.push_back(std::move(right));
    left = std::move(pair);
  } else {
    throw PtxMistake(say("`{}` cannot be applied to this operand", sign));
  }
}

}  // namespace

Operand numberFrom(std::string_view text) {
  const char radix = text.size() > 2 && text[0] == '0' ? static_cast<char>(text[1] | 0x20) : '\0';
  if (radix == 'f' || radix == 'd') {
    if (text.size() != (radix == 'f' ? 10U : 18U))
      throw PtxMistake(say("`{}` has the wrong number of digits", shortened(text)));
    return {.kind = Kind::Float,
            .type = radix == 'f' ? Type::F32 : Type::F64,
            .value = static_cast<int64_t>(digitsOf<uint64_t>(text.substr(2), text, 16))};
  }
  if (radix != 'x' && text.find_first_of(".eE") != std::string_view::npos) {
    return {.kind = Kind::Float, .type = Type::F64, .value = std::bit_cast<int64_t>(digitsOf<double>(text, text))};
  }
  std::string_view digits = text;
  if (digits.ends_with('U')) digits.remove_suffix(1);
  const int base = radix == 'x' ? 16 : radix == 'b' ? 2 : text[0] == '0' ? 8 : 10;
  if (base == 16 || base == 2) digits.remove_prefix(2);
  return {.kind = Kind::Integer, .value = static_cast<int64_t>(digitsOf<uint64_t>(digits, text, base))};
}

void Expressions::push(Operand operand) { operands_.push_back(std::move(operand)); }

void Expressions::prefix(char sign) { operators_.push_back({sign, kPrefixPrecedence}); }

void Expressions::infix(char sign) {
  reduceDownTo(precedenceOf(sign));
  operators_.push_back({sign, precedenceOf(sign)});
}

void Expressions::open() {
  if (groups_.size() == kDeepestNesting)
    throw PtxMistake(say("brackets are nested more than {} deep", kDeepestNesting));
  groups_.push_back({operands_.size(), operators_.size()});
}

void Expressions::close(char bracket) {
  const size_t first = groups_.back().operands;
  groups_.pop_back();
  const bool constant =
      operands_.size() == first + 1 && (operands_.back().kind == Kind::Integer || operands_.back().kind == Kind::Float);
  if (bracket == '(' && constant) return;
  Operand group{.kind = bracket == '['   ? Kind::Address
                        : bracket == '{' ? Kind::Vector
                                         : Kind::List,
                .items = takeFrom(first)};
  if (group.kind != Kind::List && group.items.empty()) throw PtxMistake(say("these brackets are empty"));
  if (group.kind == Kind::Address) std::swap(group.value, group.items[0].value);
  push(std::move(group));
}

void Expressions::reduceDownTo(int precedence) {
  const size_t floor = groups_.empty() ? 0 : groups_.back().operators;
  while (operators_.size() > floor && operators_.back().precedence >= precedence) {
    const Waiting waiting = operators_.back();
    operators_.pop_back();
    if (waiting.precedence == kPrefixPrecedence) {
      applyPrefix(waiting.sign, operands_.back());
    } else {
      Operand right = take();
      applyInfix(waiting.sign, operands_.back(), std::move(right));
    }
  }
}

Operand Expressions::take() {
  Operand last = std::move(operands_.back());
  operands_.pop_back();
  return last;
}

uint64_t Expressions::takeCount(uint64_t most) {
  const Operand count = take();
  if (count.kind != Kind::Integer || static_cast<uint64_t>(count.value) > most) {
    throw PtxMistake(say("expected a whole number from 0 to {}", most));
  }
  return static_cast<uint64_t>(count.value);
}

std::vector<Operand> Expressions::takeFrom(size_t first) {
  const auto start = operands_.begin() + static_cast<ptrdiff_t>(first);
  std::vector<Operand> taken(std::make_move_iterator(start), std::make_move_iterator(operands_.end()));
  operands_.erase(start, operands_.end());
  return taken;
}

}  // namespace wb::emulator
