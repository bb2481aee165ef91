#include "gpu/emulator/isa/operations.h"

#include "tests/emulator/isa/cases.h"
#include "tests/support/testing.h"

namespace wb::test {
namespace {

using namespace emulator;

Module moduleWith(const std::string& body) {
  return parseModule(".version 8.0 .entry k() { .reg .b32 a, b, c, m, x; .reg .b64 wide; .reg .pred p; " + body + " }");
}

bool isKnown(const std::string& instruction) {
  return findOperation(moduleWith(instruction).functions[0].instructions[0]).has_value();
}

bool fusesAny(const std::string& body) {
  Module module = moduleWith(body);
  contractMultiplies(module.functions[0]);
  return std::ranges::count(module.functions[0].instructions, "fma", &Instruction::opcode) > 0;
}

TEST(Operations, NothingUnknownIsTakenForSomethingKnown) {
  EXPECT_TRUE(isKnown("add.f32 x, a, b;"));
  for (const char* instruction :
       {"frobnicate.b32 x, a;", "add.rs.f32 x, a, b;", "add.f32x2 wide, wide, wide;", "add.f32 x, a;",
        "add.f32 x, a, b, c;", "add.f32 wide, a, b;", "add.s32 1, a, b;", "add.s32 x, -a, b;", "add.s32 x, a.h0, b;",
        "add.s32 x, [a], b;", "min.f32 x, a, b, c;", "ld.u32 x, [wide];", "vote.sync.ballot.b32 x, p, -1;",
        "cvta.global.u64 wide, wide;", "mov.b32;"}) {
    EXPECT_FALSE(isKnown(instruction)) << instruction;
  }
}

TEST(Operations, AProductIsFusedOnlyWhileItsFactorsAndItsBlockLast) {
  EXPECT_TRUE(fusesAny("mul.f32 m, a, b; add.f32 x, m, c;"));
  EXPECT_FALSE(fusesAny("mul.f32 m, a, b; mov.b32 a, 0; add.f32 x, m, c;"));
  EXPECT_FALSE(fusesAny("mul.f32 m, a, b; L: add.f32 x, m, x; @p bra L;"));
  EXPECT_FALSE(fusesAny("@p mul.f32 m, a, b; add.f32 x, m, c;"));
  EXPECT_FALSE(fusesAny("mul.f32 m, a, b; add.f32 x, m, c; st.f32 [wide], m;"));
}

struct alignas(64) Storages {
  std::array<std::array<uint64_t, 2 * kLanes>, kMostSlots> slots{};

  void compute(const Operation& operation, LaneMask lanes) {
    std::array<void*, kMostSlots> pointers{};
    for (size_t slot = 0; slot < kMostSlots; ++slot) pointers[slot] = slots[slot].data();
    operation.compute(pointers.data(), lanes, operation.detail);
  }
};

// With any bits in the registers, as inactive lanes have. The sanitizers see to it that none of them is undefined.
TEST(Operations, LanesCanBeComputedInAnyTwoGroups) {
  std::mt19937_64 random(5);
  Storages start;
  for (auto& slot : start.slots) std::ranges::generate(slot, std::ref(random));
  for (const isa::Case& each : isa::instructionCases()) {
    const Module module = parseModule(each.ptx);
    for (const Instruction& instruction : module.functions[0].instructions) {
      const auto operation =
          each.code.find(instruction.name) == std::string::npos ? std::nullopt : findOperation(instruction);
      if (!operation) continue;
      const auto lanes = static_cast<LaneMask>(random());
      Storages whole = start;
      Storages parts = start;
      whole.compute(*operation, kAllLanes);
      parts.compute(*operation, 0);
      ASSERT_TRUE(parts.slots == start.slots) << instruction.name;
      parts.compute(*operation, lanes);
      parts.compute(*operation, ~lanes);
      ASSERT_TRUE(parts.slots == whole.slots) << instruction.name;
    }
  }
}

}  // namespace
}  // namespace wb::test
