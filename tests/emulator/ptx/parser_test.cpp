#include "gpu/emulator/isa/operations.h"
#include "tests/support/testing.h"

namespace wb::test {
namespace {

using namespace emulator;
using Kind = Operand::Kind;
using ::testing::FieldsAre;

std::string samplePtx() { return readFile(sourcePath("tests/emulator/ptx/sample.ptx"), 1 << 20); }

template <typename Named>
const Named& called(const std::vector<Named>& all, std::string_view name) {
  return all.at(std::ranges::find(all, name, &Named::name) - all.begin());
}

std::string mistakeIn(const std::string& text) {
  return refusal([&] { parseModule(".version 8.0\n" + text); });
}

std::string mistakeInBody(const std::string& body) {
  return mistakeIn(".entry k() { .reg .b32 %r<4>;\n" + body + "\n}");
}

TEST(Ptx, VariablesHaveTheirSizesAndInitialBytes) {
  const Module module = parseModule(samplePtx());
  EXPECT_EQ(module.version, 83U);
  EXPECT_EQ(module.target, "sm_90");
  EXPECT_EQ(called(module.variables, "table").bytes, 8U);
  EXPECT_THAT(called(module.variables, "table").initial, ElementsAre(1, 0, 0xfe, 0xff, 0xff, 0x7f));
  EXPECT_TRUE(called(module.variables, "scale").managed);
  EXPECT_THAT(called(module.variables, "scale").initial, ElementsAre(0, 0, 0xc0, 0x3f));
  const Variable& dynamic = called(module.variables, "dynamic");
  EXPECT_EQ(std::tuple(dynamic.space, dynamic.linkage, dynamic.bytes, dynamic.alignment),
            std::tuple(Space::Shared, Linkage::Extern, 0U, 16U));
  EXPECT_EQ(called(called(module.functions, "kernel").variables, "tile").bytes, 32U * 33 * 4);
}

TEST(Ptx, InitialisersNameTheAddressesThatTheyHold) {
  const Module module = parseModule(samplePtx());
  const auto summary = [&](std::string_view name) {
    std::vector<std::string> all;
    for (const Relocation& each : called(module.variables, name).relocations) {
      all.push_back(fmt::format("{}: {}{}+{}, {} from {}", each.offset, each.generic ? "generic " : "",
                                each.symbol.name, each.symbol.value, each.bytes, each.firstByte));
    }
    return all;
  };
  EXPECT_EQ(called(module.variables, "pointers").bytes, 24U);
  EXPECT_THAT(summary("pointers"), ElementsAre("0: generic table+2, 8 from 0", "8: twice+0, 8 from 0"));
  EXPECT_THAT(summary("packed"), ElementsAre("1: generic table+0, 1 from 0", "2: table+4, 1 from 1"));
}

TEST(Ptx, ADeclarationItsDefinitionAndItsAliasAgree) {
  const Module module = parseModule(samplePtx());
  EXPECT_EQ(module.functions.size(), 4U);
  EXPECT_FALSE(called(module.functions, "vprintf").defined);
  EXPECT_EQ(called(module.functions, "twice").results.size(), 1U);
  EXPECT_EQ(called(module.functions, "again").instructions.size(), 5U);
  const Function& kernel = called(module.functions, "kernel");
  EXPECT_TRUE(kernel.kernel);
  EXPECT_THAT(kernel.maxThreads, ElementsAre(256, 2, 1));
  EXPECT_EQ(kernel.minBlocksPerSm, 3U);
  ASSERT_EQ(kernel.parameters.size(), 2U);
  EXPECT_EQ(kernel.variables[kernel.parameters[0]].alignment, 8U);
  EXPECT_EQ(kernel.variables[kernel.parameters[1]].bytes, 24U);
}

TEST(Ptx, OperandsKeepTheirStructure) {
  const Module module = parseModule(samplePtx());
  const std::vector<Instruction>& code = called(module.functions, "kernel").instructions;
  ASSERT_EQ(code.size(), 12U);
  EXPECT_THAT(code[1].modifiers(), ElementsAre("global", "L1::no_allocate", "v2", "f32"));
  EXPECT_EQ(code[1].space(), Space::Global);
  EXPECT_EQ(code[1].ptxLine, 29U);
  EXPECT_EQ(code[1].operands[0].items.at(1).kind, Kind::Sink);
  EXPECT_EQ(code[1].operands[1].value, -8);
  EXPECT_EQ(code[2].operands[0].kind, Kind::Pair);
  EXPECT_EQ(bitsOf(code[2].operands[2], Type::F32), 0xbfc00000U);
  EXPECT_TRUE(code[2].operands[3].negated);
  EXPECT_TRUE(code[3].guard->negated);
  EXPECT_EQ(code[4].operands[1].name, "%tid.x");
  EXPECT_EQ(code[7].operands[1].value, 12);
  EXPECT_EQ(code[10].operands[3].kind, Kind::Prototype);
  EXPECT_EQ(code[11].operands[1].selector, "b1");
}

TEST(Ptx, InnerBlocksHaveTheirOwnRegistersAndLabels) {
  const Module module = parseModule(samplePtx());
  const Function& kernel = called(module.functions, "kernel");
  const std::vector<Instruction>& code = kernel.instructions;
  EXPECT_NE(code[4].operands[0].index, code[7].operands[0].index);
  EXPECT_EQ(code[7].operands[0].index, code[8].operands[0].index);
  EXPECT_EQ(code[3].operands[0].index, 12U);
  EXPECT_EQ(code[5].operands[0].index, 4U);
  EXPECT_EQ(code[6].operands[0].index, 7U);
  EXPECT_THAT(kernel.branchTargets, ElementsAre(ElementsAre(12, 9)));
}

TEST(Ptx, InlinedCodeLeadsBackToItsCaller) {
  const Module module = parseModule(samplePtx());
  std::vector<std::pair<uint32_t, uint32_t>> chain;
  for (int at = called(module.functions, "kernel").instructions[1].location; at >= 0;
       at = module.locations[at].inlinedAt) {
    chain.emplace_back(module.locations[at].file, module.locations[at].line);
  }
  EXPECT_THAT(chain, ElementsAre(FieldsAre(2, 77), FieldsAre(2, 40), FieldsAre(1, 5)));
  EXPECT_EQ(module.files.at(1), "café \"1\".cu");
}

TEST(Ptx, MistakesNameTheirLineAndCause) {
  EXPECT_EQ(mistakeInBody("mov.b32 %r1 %r2;"), "Line 3 of the PTX: expected `;`, not `%r2;`");
  EXPECT_THAT(mistakeInBody("mov.b32 %r4, 0;"), HasSubstr("`%r4` is not declared in k"));
  EXPECT_THAT(mistakeInBody("ld.u32 %r1, [nowhere];"), HasSubstr("Line 3 of the PTX: `nowhere` is not declared"));
  EXPECT_THAT(mistakeInBody("{ L: } bra L;"), HasSubstr("`L` is not declared"));
  EXPECT_THAT(mistakeInBody("L: L:"), HasSubstr("declared twice"));
  EXPECT_THAT(mistakeInBody("@%r1 ret;"), HasSubstr("predicate"));
  EXPECT_THAT(mistakeInBody("mov.b32 %r1, 1 / 0;"), HasSubstr("divided by zero"));
  EXPECT_THAT(mistakeInBody("mov.b32 %r1, 99999999999999999999;"), HasSubstr("64 bits"));
  EXPECT_THAT(mistakeIn(".global .b8 a[2] = {1, 2, 3};"), HasSubstr("too many"));
  EXPECT_THAT(mistakeIn(".global .b8 a[4294967296][4294967296];"), HasSubstr("whole number"));
  EXPECT_THAT(mistakeIn("/* never closed"), HasSubstr("the end of the comment"));
  EXPECT_THAT(refusal([] { parseModule(""); }), HasSubstr("`.version`"));
}

TEST(Ptx, DeepNestingIsRefusedAndLongChainsNeedNoStack) {
  constexpr size_t kMany = 200'000;
  EXPECT_THAT(mistakeInBody(std::string(kMany, '{')), HasSubstr("nested more than 64"));
  EXPECT_THAT(mistakeInBody("mov.b32 %r1, " + std::string(kMany, '(')), HasSubstr("nested more than 64"));
  EXPECT_EQ(mistakeInBody("mov.b32 %r1, " + std::string(kMany, '-') + "1;"), "");
}

/// What an executor may take for granted.
void expectIndicesInRange(const Module& module, const Function& function, const Operand& operand) {
  const std::map<Kind, size_t> limits{
      {Kind::Register, function.registers.size()},         {Kind::ModuleVariable, module.variables.size()},
      {Kind::FunctionVariable, function.variables.size()}, {Kind::Function, module.functions.size()},
      {Kind::Label, function.instructions.size() + 1},     {Kind::Targets, function.branchTargets.size()}};
  if (limits.contains(operand.kind)) {
    EXPECT_LT(operand.index, limits.at(operand.kind));
  }
  for (const Operand& item : operand.items) expectIndicesInRange(module, function, item);
}

void parseAndUse(const std::string& text) {
  Module module = parseModule(text);
  for (const Variable& variable : module.variables) EXPECT_LE(variable.initial.size(), variable.bytes);
  for (Function& function : module.functions) {
    contractMultiplies(function);
    for (const Instruction& instruction : function.instructions) {
      EXPECT_LT(instruction.location, std::ssize(module.locations));
      for (const Operand& operand : instruction.operands) expectIndicesInRange(module, function, operand);
      findOperation(instruction);
    }
  }
}

/// Puts one word or sign in place of another, which keeps far more of the text readable than changing bytes does.
std::string withTokenReplaced(std::string text, std::mt19937& random) {
  const auto token = [&] {
    const size_t start = text.find_last_of(" .\n[{(", random() % text.size()) + 1;
    return std::pair(start, std::min(text.find_first_of(" .,;\n]})", start + 1), text.size()) - start);
  };
  const auto [to, replaced] = token();
  const auto [from, length] = token();
  return text.replace(to, replaced, text.substr(from, length));
}

// Under scripts/test asan, any other failure is caught too. WARPBOARD_FUZZ_ROUNDS makes the run longer.
TEST(Ptx, DamagedTextIsReadOrRefused) {
  const int rounds = std::max(2000, std::atoi(environmentVariable("WARPBOARD_FUZZ_ROUNDS").c_str()));
  const std::string seed = samplePtx();
  std::mt19937 random(13);
  int refused = 0;
  for (int round = 0; round < rounds; ++round) {
    const std::string text = round % 2 == 0 ? mutated(seed, random) : withTokenReplaced(seed, random);
    ASSERT_NO_THROW(refused += refusal([&] { parseAndUse(text); }).empty() ? 0 : 1) << text;
  }
  EXPECT_GT(refused, rounds / 20);
  EXPECT_LT(refused, rounds - rounds / 20);
}

}  // namespace
}  // namespace wb::test
