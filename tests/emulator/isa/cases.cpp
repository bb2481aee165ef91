#include "tests/emulator/isa/cases.h"

#include <fmt/format.h>

#include <sstream>

#include "gpu/emulator/ptx/types.h"
#include "tests/support/support.h"

namespace wb::test::isa {
namespace {

constexpr std::string_view kLetters = "abcdxy";

std::string withEvery(std::string text, const std::string& from, const std::string& to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

void expandChoices(const std::string& line, std::vector<Case>& cases) {
  const size_t open = line.find('<');
  if (open == std::string::npos) {
    const size_t mark = line.find(" ~ ");
    Case& added = cases.emplace_back(Case{line.substr(0, mark), mark != std::string::npos});
    if (added.tolerant) added.ulps = std::stoull(line.substr(mark + 3));
    return;
  }
  const size_t close = line.find('>', open);
  const bool named = line[open + 2] == '=';
  const size_t first = open + (named ? 3 : 1);
  std::istringstream choices(line.substr(first, close - first) + "|");
  for (std::string choice; std::getline(choices, choice, '|');) {
    const std::string chosen = std::string(line).replace(open, close - open + 1, choice);
    expandChoices(named ? withEvery(chosen, fmt::format("<{}>", line[open + 1]), choice) : chosen, cases);
  }
}

std::vector<Case> casesIn(const std::string& name) {
  std::vector<Case> cases;
  const std::string text = readFile(sourcePath("tests/emulator/isa/" + name), 1 << 20);
  for (const std::string_view line : linesOf(text)) {
    if (!line.empty() && line[0] != '#') expandChoices(std::string(line), cases);
  }
  return cases;
}

size_t wordOf(char letter) { return static_cast<size_t>(letter - (letter < 'x' ? 'a' : 'x')); }

std::string ptxFor(const Case& each) {
  std::string before;
  std::string after;
  for (const char letter : kLetters) {
    const std::string type = each.typeOf(letter);
    if (type.empty()) continue;
    const std::string name = fmt::format("{}_{}", letter, type);
    const size_t offset = 8 * wordOf(letter);
    const int bits = std::max(bitsIn(type), 16);
    if (type == "pred") {
      before += fmt::format(".reg .pred {};\n", name);
      if (letter < 'x') before += fmt::format("ld.global.u32 word, [in+{}];\nsetp.ne.u32 {}, word, 0;\n", offset, name);
      if (letter >= 'x')
        after += fmt::format("selp.u32 word, 1, 0, {};\nst.global.u32 [out+{}], word;\n", name, offset);
    } else {
      before += fmt::format(".reg .b{} {};\n", bits, name);
      if (letter < 'x') before += fmt::format("ld.global.b{} {}, [in+{}];\n", bits, name, offset);
      if (letter >= 'x') after += fmt::format("st.global.b{} [out+{}], {};\n", bits, offset, name);
    }
  }
  return fmt::format(R"(.version 8.3
.target sm_90
.address_size 64
.visible .entry test(.param .u64 inputs, .param .u64 results) {{
.shared .align 8 .b64 cells[{0}];
.reg .b32 word, sample, sharedCell;
.reg .b64 in, out, globalCell;
mov.u32 word, %tid.x;
mov.u32 sharedCell, cells;
mad.lo.u32 sharedCell, word, 8, sharedCell;
mov.u32 sample, %ctaid.x;
mad.lo.u32 sample, sample, {0}, word;
ld.param.u64 in, [inputs];
ld.param.u64 out, [results];
mad.wide.u32 in, sample, {1}, in;
mad.wide.u32 out, sample, {2}, out;
add.u64 globalCell, out, 8;
{3}{4}
{5}ret;
}}
)",
                     kBlockThreads, 8 * kInputs, 8 * kResults, before, each.code, after);
}

std::string cudaFor(const Case& each) {
  std::string before;
  std::string after;
  for (const char letter : kLetters) {
    const std::string type = each.typeOf(letter);
    if (type.empty()) continue;
    if (letter < 'x') {
      before += fmt::format("  {1} {0}_{1} = *(const {1}*)(in + {2} * sample + {3});\n", letter, type, kInputs,
                            wordOf(letter));
    } else {
      before += fmt::format("  {1} {0}_{1};\n", letter, type);
      after += fmt::format("  *({1}*)(out + {2} * sample + {3}) = {0}_{1};\n", letter, type, kResults, wordOf(letter));
    }
  }
  return fmt::format(
      "extern \"C\" __global__ void {}(const u64* in, u64* out) {{\n  u32 sample = blockIdx.x * blockDim.x + "
      "threadIdx.x;\n{}  {}\n{}}}\n",
      each.kernel, before, each.code, after);
}

}  // namespace

std::string Case::typeOf(char letter) const {
  const std::string start{letter, '_'};
  for (size_t at = code.find(start); at != std::string::npos; at = code.find(start, at + 1)) {
    if (at > 0 && std::isalnum(code[at - 1]) != 0) continue;
    const size_t end = code.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789", at + 2);
    return code.substr(at + 2, end - at - 2);
  }
  return {};
}

std::vector<Case> instructionCases() {
  std::vector<Case> cases = casesIn("instructions.txt");
  for (Case& each : cases) {
    each.ptx = ptxFor(each);
    each.kernel = "test";
  }
  return cases;
}

std::vector<Case> libraryCases() {
  std::vector<Case> cases = casesIn("library.txt");
  std::string source = R"(#include <cuda_bf16.h>
#include <cuda_fp16.h>
using u32 = unsigned; using s32 = int; using u64 = unsigned long long; using s64 = long long;
using f16 = __half; using bf16 = __nv_bfloat16; using f32 = float; using f64 = double;
)";
  for (size_t number = 0; number < cases.size(); ++number) {
    cases[number].kernel = fmt::format("test{}", number);
    source += cudaFor(cases[number]);
  }
  const TemporaryFolder folder;
  writeAtomically(folder / "library.cu", source);
  const Outcome compiled =
      execute({{nvccPath(), "-arch=sm_90", "-ptx", folder / "library.cu", "-o", folder / "library.ptx"}});
  if (compiled.status != 0) throw RunError(compiled.errors);
  const std::string ptx = readFile(folder / "library.ptx", 1 << 26);
  for (Case& each : cases) each.ptx = ptx;
  return cases;
}

FloatFields fieldsOf(const std::string& type) {
  const int count = type.ends_with("x2") ? 2 : 1;
  if (type.starts_with("f16")) return {5, 10, count};
  if (type.starts_with("bf16")) return {8, 7, count};
  return type == "f32" ? FloatFields{8, 23, 1} : type == "f64" ? FloatFields{11, 52, 1} : FloatFields{};
}

int bitsIn(const std::string& type) {
  return 8 * static_cast<int>(emulator::bytesOf(emulator::typeNamed(type).value_or(emulator::Type::U32)));
}

}  // namespace wb::test::isa
