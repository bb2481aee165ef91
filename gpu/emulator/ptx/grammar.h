#pragma once

#include <tao/pegtl.hpp>

/// The syntax of PTX. Actions run as rules match, so no rule that has an action is ever backtracked over.
namespace wb::emulator::grammar {

namespace peg = tao::pegtl;

/// Matches R, or ends the parse saying that `R::kName` was expected.
template <typename R>
struct Missing : peg::success {};
template <typename R>
struct Expect : peg::sor<R, Missing<R>> {};

struct LineComment : peg::seq<peg::two<'/'>, peg::until<peg::eolf>> {};
struct CommentEnd : peg::until<peg::string<'*', '/'>> {
  static constexpr const char* kName = "the end of the comment";
};
struct BlockComment : peg::seq<peg::string<'/', '*'>, Expect<CommentEnd>> {};
struct Skip : peg::star<peg::sor<peg::space, LineComment, BlockComment>> {};

template <typename R>
struct Token : peg::seq<R, Skip> {};
template <char Character>
struct Mark : Token<peg::one<Character>> {
  static constexpr char kName[] = {'`', Character, '`', 0};
};
template <typename R>
struct Commas : peg::seq<Expect<R>, peg::star<Mark<','>, Expect<R>>> {};

struct NameCharacter : peg::ranges<'a', 'z', '0', '9', 'A', 'Z', '_', '_', '$'> {};
struct Name : peg::seq<peg::ranges<'a', 'z', '%', '%', 'A', 'Z', '_', '_', '$'>, peg::star<NameCharacter>> {};
struct DotWord : peg::seq<peg::one<'.'>, peg::plus<peg::sor<NameCharacter, peg::two<':'>>>> {};
template <typename Text>
struct Keyword : peg::seq<Text, peg::not_at<NameCharacter>, Skip> {};
#define WB_KEYWORD(text) Keyword<TAO_PEGTL_STRING(text)>
struct AnyName : Token<Name> {
  static constexpr const char* kName = "a name";
};

// Expressions. Operands, addresses, initialisers and sizes are all of this one shape.

struct Exponent : peg::seq<peg::one<'e', 'E'>, peg::opt<peg::one<'+', '-'>>, peg::plus<peg::digit>> {};
struct Decimal : peg::seq<peg::plus<peg::digit>,
                          peg::sor<peg::seq<peg::one<'.'>, peg::star<peg::digit>, peg::opt<Exponent>>, Exponent>> {};
struct NumberText : peg::sor<Decimal, peg::seq<peg::digit, peg::star<peg::alnum>>> {};
struct Number : Token<NumberText> {
  static constexpr const char* kName = "a number";
};
struct Reference : peg::seq<Name, peg::opt<DotWord>> {};

struct Expression;
template <char Character>
struct Open : peg::one<Character> {};
template <char Opening, char Closing>
struct Group
    : peg::seq<Token<Open<Opening>>, peg::sor<Mark<Closing>, peg::seq<Commas<Expression>, Expect<Mark<Closing>>>>> {};
struct Prefix : peg::one<'-', '+', '!', '~'> {};
struct Primary : peg::sor<Token<Reference>, Number, Group<'[', ']'>, Group<'{', '}'>, Group<'(', ')'>> {
  static constexpr const char* kName = "an operand";
};
struct Term : peg::sor<Primary, peg::seq<peg::plus<Token<Prefix>>, Expect<Primary>>> {
  static constexpr const char* kName = "an operand";
};
struct Infix : peg::sor<peg::one<'+', '-', '*', '/', '&', '|', '^'>, peg::two<'<'>, peg::two<'>'>> {};
struct Expression : peg::seq<Term, peg::star<Token<Infix>, Expect<Term>>> {
  static constexpr const char* kName = "an operand";
};

// Variables and registers.

struct ByteMask : peg::seq<peg::istring<'0', 'x'>, peg::plus<peg::xdigit>> {};
struct Generic : WB_KEYWORD("generic") {};
struct PlainValue : peg::sor<peg::seq<peg::at<Generic, peg::one<'('>>, Generic, Mark<'('>, Expect<Expression>,
                                      Expect<Mark<')'>>, peg::opt<Token<Infix>, Expect<Term>>>,
                             Expression> {
  static constexpr const char* kName = "a value";
};
struct InitialValue
    : peg::sor<peg::seq<peg::at<ByteMask, peg::one<'('>>, ByteMask, Mark<'('>, Expect<PlainValue>, Expect<Mark<')'>>>,
               PlainValue> {
  static constexpr const char* kName = "a value";
};
struct Initializer
    : peg::sor<peg::seq<Mark<'{'>, peg::sor<Mark<'}'>, peg::seq<Commas<InitialValue>, Expect<Mark<'}'>>>>>,
               Expect<InitialValue>> {};

struct Alignment : peg::seq<WB_KEYWORD(".align"), Expect<Number>> {};
struct QualifierWord : DotWord {};
struct Attribute : peg::seq<WB_KEYWORD(".attribute"), Expect<Mark<'('>>, Token<QualifierWord>, Expect<Mark<')'>>> {};
struct Qualifier : peg::sor<Alignment, Attribute, Token<QualifierWord>> {};
struct DeclaredText : Name {};
struct DeclaredName : Token<DeclaredText> {
  static constexpr const char* kName = "a name";
};
struct RegisterCount : peg::seq<Mark<'<'>, Expect<Number>, Expect<Mark<'>'>>> {};
struct Extent : peg::seq<Expect<Expression>, Expect<Mark<']'>>> {};
struct OpenExtent : Mark<']'> {};
struct Shape : peg::seq<DeclaredName, peg::sor<RegisterCount, peg::star<Mark<'['>, peg::sor<OpenExtent, Extent>>>> {
  static constexpr const char* kName = "a name";
};
struct Declarator : peg::seq<Shape, peg::opt<Mark<'='>, Initializer>> {
  static constexpr const char* kName = "a name";
};
struct Declaration : peg::seq<peg::plus<Qualifier>, Commas<Declarator>, Expect<Mark<';'>>> {};

// The statements of a function.

struct QuotedText : peg::star<peg::sor<peg::seq<peg::one<'\\'>, peg::any>, peg::not_one<'"', '\n'>>> {};
struct Quoted : peg::seq<peg::one<'"'>, QuotedText, Expect<Mark<'"'>>> {
  static constexpr const char* kName = "a string";
};
struct Pragma : peg::seq<WB_KEYWORD(".pragma"), Commas<Quoted>, Expect<Mark<';'>>> {};

struct Position : peg::rep<3, Expect<Number>> {};
struct InlinedAt : peg::seq<WB_KEYWORD("inlined_at"), Position> {
  static constexpr const char* kName = "`inlined_at`";
};
struct InlinedName : peg::seq<WB_KEYWORD("function_name"), peg::until<Mark<','>, peg::not_one<'\n'>>> {};
struct Loc : peg::seq<WB_KEYWORD(".loc"), Position, peg::opt<Mark<','>, peg::opt<InlinedName>, Expect<InlinedAt>>> {};

struct LabelName : Name {};
struct BranchTargets : peg::seq<WB_KEYWORD(".branchtargets"), Commas<Expression>, Expect<Mark<';'>>> {};
struct Prototype : peg::seq<peg::sor<WB_KEYWORD(".callprototype"), WB_KEYWORD(".calltargets")>,
                            peg::star<peg::not_one<';'>>, Expect<Mark<';'>>> {};
struct PlainLabel : peg::success {};
struct Label : peg::seq<peg::at<Name, peg::star<peg::blank>, peg::one<':'>>, Token<LabelName>, Mark<':'>,
                        peg::sor<BranchTargets, Prototype, PlainLabel>> {};

struct Guard : peg::seq<Mark<'@'>, Expect<Term>> {};
struct Opcode : peg::seq<peg::lower, peg::star<NameCharacter>, peg::star<DotWord>> {};
struct Operation : peg::seq<Token<Opcode>, peg::sor<Mark<';'>, peg::seq<Commas<Expression>, Expect<Mark<';'>>>>> {
  static constexpr const char* kName = "an instruction";
};

struct Block;
struct Statement
    : peg::sor<Loc, Label, Operation, peg::seq<Guard, Expect<Operation>>, Block, Pragma, Declaration, Mark<';'>> {};
struct BlockStart : Mark<'{'> {};
struct BlockEnd : Mark<'}'> {
  static constexpr const char* kName = "an instruction or `}`";
};
struct Block : peg::seq<BlockStart, peg::star<Statement>, Expect<BlockEnd>> {};

// Functions and the module.

struct LinkageWord
    : peg::sor<WB_KEYWORD(".visible"), WB_KEYWORD(".extern"), WB_KEYWORD(".weak"), WB_KEYWORD(".common")> {};
struct FunctionStart : peg::sor<WB_KEYWORD(".entry"), WB_KEYWORD(".func")> {};
struct Parameter : peg::seq<peg::plus<Qualifier>, Expect<Shape>> {
  static constexpr const char* kName = "a parameter";
};
struct Parameters : peg::seq<Mark<'('>, peg::sor<Mark<')'>, peg::seq<Commas<Parameter>, Expect<Mark<')'>>>>> {};
struct FunctionText : Name {};
struct FunctionName : Token<FunctionText> {
  static constexpr const char* kName = "the function's name";
};
struct Tuning : peg::seq<Token<DotWord>, peg::opt<peg::list<Number, Mark<','>>>> {};
struct FunctionEnd : peg::sor<Mark<';'>, Block> {
  static constexpr const char* kName = "`{` or `;`";
};
struct Function : peg::seq<FunctionStart, peg::opt<Parameters>, Expect<FunctionName>, peg::opt<Parameters>,
                           peg::star<peg::sor<Pragma, Tuning>>, Expect<FunctionEnd>> {};

struct VersionText : peg::seq<peg::digit, peg::opt<peg::digit>, peg::one<'.'>, peg::digit> {};
struct Version : peg::seq<WB_KEYWORD(".version"), Token<VersionText>> {
  static constexpr const char* kName = "`.version`";
};
struct TargetName : Name {};
struct Target : peg::seq<WB_KEYWORD(".target"), Token<TargetName>, peg::star<Mark<','>, Expect<AnyName>>> {};
struct AddressSize : peg::seq<WB_KEYWORD(".address_size"), Expect<Number>> {};
struct File : peg::seq<WB_KEYWORD(".file"), Expect<Number>, Expect<Quoted>, peg::star<Mark<','>, Expect<Number>>> {};
/// Debugging data, which says nothing about what the code does.
struct Section : peg::seq<WB_KEYWORD(".section"), peg::star<peg::not_one<'}'>>, Expect<Mark<'}'>>> {};
struct Alias : peg::seq<WB_KEYWORD(".alias"), Commas<Expression>, Expect<Mark<';'>>> {};

struct Definition : peg::sor<Function, Declaration> {
  static constexpr const char* kName = "a function or a variable";
};
struct Directive : peg::sor<Target, AddressSize, File, Section, Pragma, Alias,
                            peg::seq<LinkageWord, Expect<Definition>>, Definition> {};
/// A fat binary pads its PTX with zeros.
struct End : peg::seq<peg::star<peg::one<'\0'>>, peg::eof> {
  static constexpr const char* kName = "a directive";
};
struct Module : peg::seq<Skip, Expect<Version>, peg::star<Directive>, Expect<End>> {};

#undef WB_KEYWORD

}  // namespace wb::emulator::grammar
