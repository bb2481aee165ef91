#include <filesystem>

#include "gpu/base/json.h"
#include "tests/support/testing.h"

namespace wb::test {
namespace {

using Words = std::vector<std::string>;

TEST(Options, ThatDoNotApplyAreErrors) {
  const TemporaryFolder folder;
  const std::string scenario = sourcePath("resources/scenarios/pipeline.scenario");
  const std::string saved = sourcePath("tests/fixtures/version1.warpboard");
  const std::string png = folder / "a.png";
  for (const auto& [arguments, message] : std::initializer_list<std::pair<Words, const char*>>{
           {{"run", scenario, "--sweep", "chunks"}, "--sweep does not apply to a scenario"},
           {{"run", "pipeline", "--gpu", "h200"}, "--gpu does not apply to an experiment"},
           {{"run", "pipeline", "--sweep", "chunks", "--set", "chunks=2"}, "both set and swept"},
           {{"run", "pipeline", "--remote-runner", "x"}, "requires --ssh"},
           {{"run", "pipeline", "--source", "recorded", "--device", "0"}, "need --source live"},
           {{"check", "hw.cu", "--device", "1"}, "requires --measure"},
           {{"run", "pipeline", "-o", png}, "not as .png"},
           {{"run", saved, "--clock", "events"}, "--clock does not apply to a saved result"},
           {{"run", saved, "--source", "live"}, "--source live does not apply to a saved result"},
           {{"run", saved, "--set", "chunks=2"}, "--set does not apply to a saved result"},
           {{"summary", "pipeline", "--baseline", saved}, "--baseline"},
           {{"summary", "pipeline", "--sweep", "chunks"}, "--sweep does not apply to summary"},
           {{"predict", scenario, "--source", "live"}, "does not apply to predict"},
           {{"export", "memory-access", "--range", "1ms:2ms", "-o", folder / "a.pdf"},
            "--range does not apply to a lesson"},
           {{"export", "memory-access", "--size", "800x600", "-o", folder / "a.pdf"},
            "--size does not apply to a lesson"},
           {{"export", "pipeline", "--range", "5s:6s", "-o", png}, "starts after the trace"},
           {{"export", "transpose", "--range", "0:1ms", "-o", png}, "--range does not apply"},
           {{"export", "transpose", "--callouts", "-o", png}, "--callouts does not apply"},
           {{"export", "bank-conflicts", "--stage", "99", "-o", png}, "stage"},
           {{"export", "pipeline", "--slides", "-o", png}, "--slides does not apply"},
           {{"export", "pipeline", "--sweep", "chunks", "--baseline", saved, "-o", png}, "--baseline does not apply"},
           {{"export", "pipeline", "--theme", "dark", "-o", folder / "a.csv"}, "--theme does not apply to a .csv file"},
           {{"export", "pipeline", "--range", "0:1ms", "-o", folder / "a.cu"},
            "--range does not apply to a .cu file"}}) {
    const Outcome outcome = warpboard(arguments);
    EXPECT_EQ(outcome.status, 2) << joined(arguments, " ");
    EXPECT_THAT(outcome.errors, HasSubstr(message));
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Options, HelpListsOnlyThoseThatApply) {
  EXPECT_THAT(warpboard({"predict", "--help"}).out, AllOf(HasSubstr("--gpu"), Not(HasSubstr("--clock"))));
  EXPECT_THAT(warpboard({"summary", "--help"}).out, AllOf(HasSubstr("--clock"), Not(HasSubstr("--sweep"))));
}

TEST(Options, SizeKeepsThePresetsDpi) {
  const TemporaryFolder folder;
  ASSERT_EQ(warpboard({"export", "graphs", "--preset", "paper", "--size", "1200x900", "-o", folder / "a.pdf"}).status,
            0);
  EXPECT_THAT(execute({{"pdfinfo", folder / "a.pdf"}}).out, HasSubstr("288 x 216 pts"));
}

TEST(TypedExpressions, AreDrawnWithNoGpuAndMatchRecordingsByAddress) {
  const TemporaryFolder folder;
  ASSERT_EQ(warpboard({"export", "bank-conflicts", "--set", "index=lane*7", "-o", folder / "a.svg"}).status, 0);
  EXPECT_THAT(readFile(folder / "a.svg", kMiB), HasSubstr("Predicted, not measured"));
  for (const char* index : {"index=2*lane", "index=threadIdx.x*32"})
    EXPECT_EQ(Json::parse(warpboard({"run", "bank-conflicts", "--set", index, "--json"}).out)["origin"], "recorded")
        << index;
}

TEST(Summary, KeepsVariantsApart) {
  const Json summary = Json::parse(warpboard({"summary", "pipeline", "--json"}).out);
  const Json& variants = summary["variants"];
  ASSERT_EQ(variants.size(), 2U);
  EXPECT_EQ(variants[0]["kernels"], 1);
  EXPECT_EQ(variants[0]["overlap_ns"], 0);
  EXPECT_EQ(variants[1]["kernels"], 4);
  EXPECT_GT(variants[1]["overlap_ns"], 0);
  for (const char* key : {"kernels", "kernel_ns", "total_ns", "overlap_ns", "gpu_idle_ns"})
    EXPECT_EQ(summary[key], variants[0][key].get<std::int64_t>() + variants[1][key].get<std::int64_t>()) << key;
  EXPECT_THAT(warpboard({"summary", "pipeline"}).out, AllOf(HasSubstr("── One chunk"), HasSubstr("── In chunks")));
}

TEST(Summary, NeverAddsAPredictionToAMeasurement) {
  const Outcome outcome =
      warpboard({"summary", sourcePath("resources/scenarios/default-stream.scenario"), "--source", "live", "--json"},
                {{"WARPBOARD_RUNNER", installedPath("bin/replay-runner")}});
  const Json summary = Json::parse(outcome.out);
  EXPECT_EQ(summary["variants"][0]["key"], "predicted");
  EXPECT_EQ(summary["kernels"], summary["variants"][1]["kernels"]);
}

TEST(Output, HoldsNoTerminalEscapeFromAFile) {
  const TemporaryFolder folder;
  const std::string trace = folder / "name\x1b[2J.json";
  writeAtomically(trace, readFile(sourcePath("tests/fixtures/escape.json"), kMiB));
  for (const Words& arguments : {Words{"run", trace},
                                 {"summary", trace},
                                 {"explain", trace},
                                 {"summary", trace, "--json"},
                                 {"explain", trace, "--json"},
                                 {"predict", trace}}) {
    const Outcome outcome = warpboard(arguments);
    EXPECT_THAT(outcome.out + outcome.errors, AllOf(Not(IsEmpty()), Not(HasSubstr("\x1b")), Not(HasSubstr("\xC2\x9B"))))
        << arguments[0];
  }
}

TEST(Scenarios, ThatAreNotUtf8AreRefused) {
  EXPECT_THAT(warpboard({"predict", sourcePath("tests/fixtures/gbk.scenario")}).errors,
              HasSubstr("Line 1: this is not UTF-8"));
}

}  // namespace
}  // namespace wb::test
