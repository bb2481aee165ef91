#include "gpu/analysis/index_expression.h"

#include <charconv>
#include <limits>
#include <tao/pegtl.hpp>
#include <tao/pegtl/contrib/parse_tree.hpp>

#include "gpu/base/errors.h"
#include "gpu/base/text.h"
#include "gpu/base/units.h"

namespace wb {
namespace {

namespace peg = tao::pegtl;
using Node = peg::parse_tree::node;
using Value = std::int64_t;

[[noreturn]] void failAt(size_t byte, const std::string& cause) {
  throw InputError(say("Column {}: {}", byte + 1, cause), {1, static_cast<int>(byte + 1)});
}

// The grammar reads operands and operators as flat chains; Evaluator applies C's precedence to them.
struct Blanks : peg::star<peg::sor<peg::space, peg::utf8::one<0xA0>>> {};
struct Expression;
struct Operand;
struct Number : peg::seq<peg::digit, peg::star<peg::sor<peg::alnum, peg::one<'.'>>>> {};
struct Name : peg::list<peg::identifier, peg::one<'.'>> {};
struct CloseParenthesis : peg::one<')'> {};
struct Colon : peg::one<':'> {};
struct End : peg::eof {};
struct Unary : peg::seq<peg::one<'-', '+', '~', '!'>, peg::must<Operand>> {};
struct Operand
    : peg::seq<Blanks, peg::sor<Number, Name, Unary, peg::if_must<peg::one<'('>, Expression, CloseParenthesis>>,
               Blanks> {};
struct Operator : peg::sor<peg::two<'<'>, peg::two<'>'>, peg::two<'&'>, peg::two<'|'>,
                           peg::seq<peg::one<'<', '>', '=', '!'>, peg::one<'='>>,
                           peg::one<'+', '-', '*', '/', '%', '^', '&', '|', '<', '>'>> {};
struct Chain : peg::seq<peg::must<Operand>, peg::star_must<Operator, Operand>> {};
struct Expression : peg::seq<Chain, peg::opt_must<peg::one<'?'>, Expression, Colon, Expression>> {};
struct Whole : peg::must<Expression, End> {};

template <typename Rule>
using Kept =
    peg::parse_tree::selector<Rule,
                              peg::parse_tree::store_content::on<Number, Name, Unary, Operator, Chain, Expression>>;

thread_local int nesting = 0;

template <typename Rule>
struct Control : peg::normal<Rule> {
  static constexpr bool kRecursive = std::is_same_v<Rule, Expression> || std::is_same_v<Rule, Unary>;

  template <typename Input, typename... States>
  static void start(const Input& input, States&&... /*unused*/) {
    if (kRecursive && ++nesting > kMaxExpressionDepth)
      failAt(input.byte(), say("this is nested more than {} deep", kMaxExpressionDepth));
  }
  template <typename Input, typename... States>
  static void success(const Input& /*unused*/, States&&... /*unused*/) {
    nesting -= kRecursive ? 1 : 0;
  }
  template <typename Input, typename... States>
  static void failure(const Input& /*unused*/, States&&... /*unused*/) {
    nesting -= kRecursive ? 1 : 0;
  }
  template <typename Input, typename... States>
  [[noreturn]] static void raise(const Input& input, States&&... /*unused*/) {
    const size_t byte = input.byte();
    if (std::is_same_v<Rule, CloseParenthesis>) failAt(byte, say("expected an operator or \")\""));
    if (std::is_same_v<Rule, Colon>) failAt(byte, say("expected the \":\" that belongs to \"?\""));
    if (std::is_same_v<Rule, End>) failAt(byte, say("expected an operator or the end"));
    const std::string_view rest(input.current(), input.size());
    failAt(byte + std::min(rest.size(), rest.find_first_not_of(" \t")),
           say("expected a number, a name such as lane, or \"(\""));
  }
};

int precedenceOf(std::string_view op) {
  static constexpr std::array<std::array<std::string_view, 4>, 10> kLevels{{{"||"},
                                                                            {"&&"},
                                                                            {"|"},
                                                                            {"^"},
                                                                            {"&"},
                                                                            {"==", "!="},
                                                                            {"<", "<=", ">", ">="},
                                                                            {"<<", ">>"},
                                                                            {"+", "-"},
                                                                            {"*", "/", "%"}}};
  return static_cast<int>(
      std::ranges::find_if(kLevels, [&](const auto& level) { return std::ranges::find(level, op) != level.end(); }) -
      kLevels.begin());
}

/// `live` is false inside a branch that C would not evaluate; arithmetic faults there are no errors.
class Evaluator {
 public:
  Evaluator(int lane, int blockWidth) : lane_(lane), blockWidth_(blockWidth) {}

  [[nodiscard]] Value value(const Node& node, bool live) const {
    if (node.is_type<Number>()) return literal(node);
    if (node.is_type<Name>()) return variable(node);
    if (node.is_type<Chain>()) {
      size_t next = 0;
      return chain(node, next, 0, live);
    }
    const Value first = value(*node.children[0], live);
    if (node.is_type<Unary>()) return unary(node, first, live);
    if (node.children.size() == 1) return first;
    const Value whenTrue = value(*node.children[1], live && first != 0);
    const Value whenFalse = value(*node.children[2], live && first == 0);
    return first != 0 ? whenTrue : whenFalse;
  }

 private:
  static Value literal(const Node& node) {
    const std::string text = lowercase(node.string_view());
    std::string_view digits(text.data(), text.find_last_not_of("ul") + 1);
    int base = digits.starts_with('0') ? 8 : 10;
    if (digits.starts_with("0x") || digits.starts_with("0b")) {
      base = digits[1] == 'x' ? 16 : 2;
      digits.remove_prefix(2);
    }
    Value number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
    if (error == std::errc::result_out_of_range) failAt(node.begin().byte, say("this number overflows 64 bits"));
    if (error != std::errc() || end != digits.data() + digits.size())
      failAt(node.begin().byte, say("\"{}\" is not a C integer", shortened(node.string_view())));
    return number;
  }

  [[nodiscard]] Value variable(const Node& node) const {
    const std::string name = lowercase(node.string_view());
    if (name == "lane") return lane_;
    if (name == "threadidx.x") return lane_ % blockWidth_;
    if (name == "threadidx.y") return lane_ / blockWidth_;
    if (name == "blockdim.x") return blockWidth_;
    failAt(node.begin().byte,
           say("unknown name \"{}\"; use lane, threadIdx.x, threadIdx.y or blockDim.x", shortened(node.string_view())));
  }

  [[nodiscard]] Value unary(const Node& node, Value operand, bool live) const {
    switch (node.string_view()[0]) {
      case '-': return live ? binary(node, "-", 0, operand) : 0;
      case '~': return ~operand;
      case '!': return operand == 0 ? 1 : 0;
      default: return operand;
    }
  }

  Value chain(const Node& node, size_t& next, int lowestPrecedence, bool live) const {
    Value left = value(*node.children[next++], live);
    while (next < node.children.size()) {
      const Node& op = *node.children[next];
      const std::string_view symbol = op.string_view();
      const int precedence = precedenceOf(symbol);
      if (precedence < lowestPrecedence) break;
      const bool decided = (symbol == "&&" && left == 0) || (symbol == "||" && left != 0);
      const Value right = chain(node, ++next, precedence + 1, live && !decided);
      left = live ? binary(op, symbol, left, right) : 0;
    }
    return left;
  }

  [[nodiscard]] Value binary(const Node& at, std::string_view op, Value a, Value b) const {
    const auto require = [&](bool sound, const char* cause) {
      if (!sound) failAt(at.begin().byte, say("{} in lane {}", translated(cause), lane_));
    };
    const char* const overflow = phrase("overflow");
    Value result = 0;
    if (op == "+") {
      require(!__builtin_add_overflow(a, b, &result), overflow);
    } else if (op == "-") {
      require(!__builtin_sub_overflow(a, b, &result), overflow);
    } else if (op == "*") {
      require(!__builtin_mul_overflow(a, b, &result), overflow);
    } else if (op == "/" || op == "%") {
      require(b != 0, phrase("division by zero"));
      require(a != std::numeric_limits<Value>::min() || b != -1, overflow);
      result = op == "/" ? a / b : a % b;
    } else if (op == "<<" || op == ">>") {
      require(b >= 0 && b < 64, phrase("a shift count outside 0 to 63"));
      result = op == "<<" ? a << b : a >> b;
      require(op == ">>" || result >> b == a, overflow);
    } else {
      result = faultless(op, a, b);
    }
    return result;
  }

  static Value faultless(std::string_view op, Value a, Value b) {
    if (op == "&") return a & b;
    if (op == "|") return a | b;
    if (op == "^") return a ^ b;
    const bool truth = (op == "&&" && a != 0 && b != 0) || (op == "||" && (a != 0 || b != 0)) ||
                       (op == "==" && a == b) || (op == "!=" && a != b) || (op == "<" && a < b) ||
                       (op == "<=" && a <= b) || (op == ">" && a > b) || (op == ">=" && a >= b);
    return truth ? 1 : 0;
  }

  int lane_;
  int blockWidth_;
};

}  // namespace

LaneIndices evaluateIndexExpression(std::string_view expression, std::int64_t largestIndex, int blockWidth) {
  if (expression.size() > kMaxExpressionBytes)
    failAt(kMaxExpressionBytes, say("the expression is longer than {} characters", kMaxExpressionBytes));
  nesting = 0;
  peg::memory_input input(expression.data(), expression.size(), "");
  const auto tree = peg::parse_tree::parse<Whole, Kept, peg::nothing, Control>(input);
  LaneIndices indices{};
  for (int lane = 0; lane < kWarpSize; ++lane) {
    const Value index = indices[lane] = Evaluator(lane, blockWidth).value(*tree->children.at(0), true);
    if (index < 0) failAt(0, say("lane {} gets the negative index {}", lane, index));
    if (index > largestIndex)
      failAt(0, say("lane {} gets index {}, which is out of range (the largest is {})", lane, index, largestIndex));
  }
  return indices;
}

}  // namespace wb
