#include "tests/device/rig.h"

#include <cstring>
#include <set>

#include "gpu/base/text.h"
#include "gpu/emulator/ptx/module.h"

namespace wb::emulator {

Rig::Rig(DeviceOptions options)
    : device(std::move(options)), a(device.allocate(4 * kWords, "a")->base), b(device.allocate(4 * kWords, "b")->base) {
  device.fill(a, 0, 4 * kWords);
  device.fill(b, 0, 4 * kWords);
}

Launch Rig::prepare(const std::string& body, std::uint32_t blocks, std::uint32_t threads, const std::string& outside) {
  std::string text = ".version 8.0\n.target sm_90\n.address_size 64\n.file 1 \"k.cu\"\n" + outside + R"(
    .visible .entry k(.param .u64 first, .param .u64 second) {
      .reg .pred %p<8>;
      .reg .b32 %r<8>, %t, %blk, %n, %i, %s, %ps;
      .reg .b64 %d<8>, %a, %b, %pa, %pb;
      .reg .f32 %f<8>;
      .shared .align 16 .b8 s[4096];
      ld.param.u64 %a, [first]; ld.param.u64 %b, [second]; mov.u32 %s, s;
      mov.u32 %t, %tid.x; mov.u32 %blk, %ctaid.x; mov.u32 %n, %ntid.x; mad.lo.u32 %i, %blk, %n, %t;
      mad.wide.u32 %pa, %i, 4, %a; mad.wide.u32 %pb, %i, 4, %b; mad.lo.u32 %ps, %t, 4, %s;
  )";
  int number = 0;
  for (const std::string_view line : linesOf(trimmed(body))) text += fmt::format(".loc 1 {} 0\n{}\n", ++number, line);
  Launch launch;
  launch.kernel = device.findKernel(device.load(parseModule(text + "ret;\n}\n")), "k").value();
  launch.grid.x = blocks;
  launch.block.x = threads;
  launch.arguments.resize(2 * sizeof(Address));
  std::memcpy(launch.arguments.data(), std::array{a, b}.data(), launch.arguments.size());
  launch.source = {"main.cu", 1};
  return launch;
}

std::vector<std::uint32_t> Rig::words(Address array, size_t count) {
  std::vector<std::uint32_t> values(count);
  EXPECT_TRUE(device.copy(reinterpret_cast<Address>(values.data()), array, 4 * count));
  return values;
}

std::vector<std::string> summariesOf(const LaunchResult& result) {
  std::vector<std::string> summaries;
  for (const Finding& finding : result.findings) {
    std::set<int> lines;
    for (const FindingPlace& place : finding.places) lines.insert(place.source.line);
    std::string& summary = summaries.emplace_back(nameOf(finding.kind));
    for (const int line : lines) summary += fmt::format(" {}", line);
  }
  return summaries;
}

const LineCounts& lineOf(const LaunchResult& result, int line) {
  for (const LineCounts& counts : result.counts->lines) {
    if (counts.source == SourceLine{"k.cu", line}) return counts;
  }
  throw RunError("The line never ran");
}

}  // namespace wb::emulator
