#include "gpu/analysis/index_expression.h"

#include <tao/pegtl.hpp>
#include <tao/pegtl/contrib/parse_tree.hpp>

#include "gpu/analysis/c_integer.h"
#include "gpu/analysis/typed_characters.h"
#include "gpu/base/errors.h"
#include "gpu/base/text.h"
#include "gpu/base/units.h"

namespace wb {
namespace {

namespace peg = tao::pegtl;
using Node = peg::parse_tree::node;

[[noreturn]] void failAt(size_t byte, const std::string& cause) {
  throw InputError(say("Column {}: {}", byte + 1, cause), {1, static_cast<int>(byte + 1)});
}

// The grammar reads operands and operators as flat chains; Evaluator applies C's precedence to them.
struct Blanks : peg::star<peg::space> {};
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

/// Names the characters that the grammar could only call unexpected.
void requireKnownCharacters(std::string_view text) {
  const auto isAscii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == ',') failAt(at, say("an index has no commas; write 1024, not 1,024"));
    if (text[at] == ';') failAt(at, say("an index is one expression, with no \";\" inside it"));
    if (isAscii(text[at])) continue;
    const std::string_view foreign(text.begin() + at, std::find_if(text.begin() + at, text.end(), isAscii));
    failAt(at, say("\"{}\" is not part of C; retype it with ASCII characters", shortened(foreign)));
  }
}

/// `live` is false inside a branch that C would not evaluate. Its type still counts, but its faults are no errors.
class Evaluator {
 public:
  Evaluator(int lane, int blockWidth) : lane_(lane), blockWidth_(blockWidth) {}

  [[nodiscard]] CInteger value(const Node& node, bool live) const {
    if (node.is_type<Number>()) return literal(node);
    if (node.is_type<Name>()) return variable(node);
    if (node.is_type<Chain>()) {
      size_t next = 0;
      return chain(node, next, 0, live);
    }
    const CInteger first = value(*node.children[0], live);
    if (node.is_type<Unary>()) return checked(applyOperator(node.string_view()[0], first), node, live);
    if (node.children.size() == 1) return first;
    const bool condition = first.value != 0;
    const CInteger whenTrue = value(*node.children[1], live && condition);
    const CInteger whenFalse = value(*node.children[2], live && !condition);
    return (condition ? whenTrue : whenFalse).as(std::max(whenTrue.type, whenFalse.type));
  }

 private:
  static CInteger literal(const Node& node) try {
    return parseCInteger(node.string_view());
  } catch (const InputError& error) {
    failAt(node.begin().byte, error.what());
  }

  [[nodiscard]] CInteger variable(const Node& node) const {
    const std::string name = lowercase(node.string_view());
    if (name == "lane") return {lane_, CInteger::Type::Int};
    if (name == "threadidx.x") return {lane_ % blockWidth_, CInteger::Type::Unsigned};
    if (name == "threadidx.y") return {lane_ / blockWidth_, CInteger::Type::Unsigned};
    if (name == "blockdim.x") return {blockWidth_, CInteger::Type::Unsigned};
    failAt(node.begin().byte,
           say("unknown name \"{}\"; use lane, threadIdx.x, threadIdx.y or blockDim.x", shortened(node.string_view())));
  }

  /// Takes operands and operators from `next` on, for as long as the operators bind at least that tightly.
  CInteger chain(const Node& node, size_t& next, int lowestPrecedence, bool live) const {
    CInteger left = value(*node.children[next++], live);
    while (next < node.children.size()) {
      const Node& op = *node.children[next];
      const std::string_view symbol = op.string_view();
      const int precedence = precedenceOf(symbol);
      if (precedence < lowestPrecedence) break;
      const bool decided = (symbol == "&&" && left.value == 0) || (symbol == "||" && left.value != 0);
      const CInteger right = chain(node, ++next, precedence + 1, live && !decided);
      left = checked(applyOperator(symbol, left, right), op, live);
    }
    return left;
  }

  [[nodiscard]] CInteger checked(CInteger result, const Node& op, bool live) const {
    if (live && result.fault != nullptr) failAt(op.begin().byte, say("{} in lane {}", translated(result.fault), lane_));
    return {result.value, result.type};
  }

  int lane_;
  int blockWidth_;
};

std::int64_t checkedIndex(CInteger index, int lane, std::int64_t largest) {
  if (index.value >= 0 && index.value <= largest) return index.value;
  if (index.value < 0 && !index.isUnsigned()) failAt(0, say("lane {} gets the negative index {}", lane, index.value));
  const std::string cause =
      say("lane {} gets index {}, which is out of range (the largest is {})", lane, index.text(), largest);
  const bool wrapped = index.value < 0 || (index.type == CInteger::Type::Unsigned && index.value > INT32_MAX);
  failAt(0, wrapped ? say("{}; unsigned values such as threadIdx.x wrap around below 0", cause) : cause);
}

}  // namespace

LaneIndices evaluateIndexExpression(std::string_view expression, std::int64_t largestIndex, int blockWidth) {
  if (expression.size() > kMaxExpressionBytes)
    failAt(kMaxExpressionBytes, say("the expression is longer than {} characters", kMaxExpressionBytes));
  const std::string plain = withPlainCharacters(expression);
  const std::string_view text = withoutFinalSemicolon(plain);
  requireKnownCharacters(text);
  nesting = 0;
  peg::memory_input input(text.data(), text.size(), "");
  const auto tree = peg::parse_tree::parse<Whole, Kept, peg::nothing, Control>(input);
  LaneIndices indices{};
  for (int lane = 0; lane < kWarpSize; ++lane)
    indices[lane] = checkedIndex(Evaluator(lane, blockWidth).value(*tree->children.at(0), true), lane, largestIndex);
  return indices;
}

}  // namespace wb
