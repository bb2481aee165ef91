#include <rapidcheck.h>

#include <cstring>
#include <random>

#include "gpu/base/json.h"
#include "gpu/formats/frames.h"
#include "gpu/formats/program_codec.h"
#include "gpu/formats/program_export.h"
#include "tests/programs/checking.h"

namespace wb::test {
namespace {

ProgramResult sampleProgram() {
  ProgramResult result;
  result.origin = Origin::Emulated;
  result.gpu = {"GPU", {}, 132, 8};
  result.sources = {{"=a.cu", "int x;\n  +p[i];\n"}};
  result.output = "not \xFF UTF-8";
  result.findings = {{FindingKind::Race, {{{"=a.cu", 2}, "reads"}, {{"=a.cu", 2}, "writes"}}, "message", "fix"}};
  KernelRun kernel{"k", "void k(int*)",     {"=a.cu", 1}, {"=a.cu", 3}, {4, 5, 6}, {7, 8, 9}, 10, 11, {},
                   12,  Bottleneck::Atomics};
  kernel.counts.lines = {
      {{"=a.cu", 2}, 1, 2, 3, 4, 5, {{AccessSpace::Shared, AccessKind::Store, "p", 1, 32, 32, 1, {{8}, 1, 4, 32, 1}}}}};
  // Every byte is set, so that a field which the codec does not know is missed.
  std::memset(static_cast<void*>(&kernel.counts.totals), 1, sizeof kernel.counts.totals);
  result.kernels = {kernel};
  result.launches = {0, 0};
  return result;
}

TEST(ProgramCodec, KeepsEverything) { EXPECT_TRUE(decodeProgram(encodeProgram(sampleProgram())) == sampleProgram()); }

TEST(ProgramCodec, RefusesALaunchOfAKernelThatIsNotThere) {
  ProgramResult result = sampleProgram();
  result.launches.push_back(1);
  EXPECT_THROW(decodeProgram(encodeProgram(result)), InputError);
}

TEST(ProgramCodec, RefusesDamageOrGivesAResultThatExports) {
  const std::string packed = encodeProgram(sampleProgram());
  const Monitor monitor;
  const std::string fields = FrameReader(packed, monitor).text(kMiB);
  std::mt19937 random(1);
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string damaged = fields, bytes;
    damaged[random() % damaged.size()] = static_cast<char>(random());
    appendFrame(bytes, damaged);
    try {
      const ProgramResult result = decodeProgram(bytes);
      std::string json;
      writeProgramJson(result, [&](std::string_view part) { json += part; });
      writeProgramCsv(result, [](std::string_view) {});
      ASSERT_TRUE(Json::accept(json));
    } catch (const InputError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 200);
}

TEST(ProgramCsv, KeepsTheUsersTextFromBecomingAFormula) {
  std::string csv;
  writeProgramCsv(sampleProgram(), [&](std::string_view part) { csv += part; });
  EXPECT_EQ(linesOf(csv).at(1), R"csv(emulated,"k","void k(int*)",1,2,12,"'=a.cu",2,1,2,3,4,5,0,0,32,1,"'+p[i];")csv");
}

TEST(DeviceProfile, LoadsOneWithoutLimitsAndSaysSo) {
  Json json = Json::parse(GpuProfile::load("h200").toJson());
  EXPECT_FALSE(GpuProfile::fromJson(json.dump()).limitsAssumed);
  for (const GpuProfile::Field& field : GpuProfile::deviceFields()) json.erase(field.key);
  const GpuProfile older = GpuProfile::fromJson(json.dump());
  EXPECT_TRUE(older.limitsAssumed);
  EXPECT_TRUE(GpuProfile::fromJson(older.toJson()).limitsAssumed);
}

TEST(DeviceProfile, NamesWhatIsWrong) {
  const std::string good = GpuProfile::load("h200").toJson();
  const auto refuses = [&](std::string_view from, const char* to, const char* words) {
    const std::string text = std::string(good).replace(good.find(from), from.size(), to);
    EXPECT_THAT([&] { GpuProfile::fromJson(text); }, testing::ThrowsMessage<InputError>(testing::HasSubstr(words)));
  };
  refuses("90.0", "12,5", "Line 2");
  refuses("90.0", "\"90\"", "architecture must be a whole number");
  refuses("\"sms\"", "\"sm\"", "lacks \"sms\"");
  refuses("\"NVIDIA H200\"", "200", "\"gpu\" must be text");
  EXPECT_THROW(GpuProfile::load("h200").change("upload_gbps", "12,5"), InputError);
}

TEST(DeviceProfile, FitsBlocksWithinEveryLimit) {
  const GpuProfile gpu = GpuProfile::load("h200");
  EXPECT_EQ(gpu.residentBlocks(256, 32, 0), 8);
  EXPECT_EQ(gpu.residentBlocks(256, 33, 0), 6);
  EXPECT_EQ(gpu.residentBlocks(32, 16, 48 * kKiB), 4);
  EXPECT_EQ(gpu.residentBlocks(1024, 65, 0), 0);
  EXPECT_TRUE(rc::check([&] {
    const int threads = *rc::gen::inRange(1, 1025), registers = *rc::gen::inRange(1, 256),
              shared = *rc::gen::inRange(0, 240'000);
    const double blocks = gpu.residentBlocks(threads, registers, shared);
    RC_ASSERT(blocks * threads <= gpu.threadsPerSm);
    RC_ASSERT(blocks * threads * registers <= gpu.registersPerSm);
    RC_ASSERT(blocks * shared <= gpu.sharedKibPerSm * kKiB);
  }));
}

}  // namespace
}  // namespace wb::test
