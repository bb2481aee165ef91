#include <filesystem>

#include "gpu/base/json.h"
#include "tests/support/testing.h"

namespace wb::test {
namespace {

Json answerTo(std::vector<std::string> arguments) {
  arguments.emplace_back("--json");
  const Outcome outcome = warpboard(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  return Json::parse(outcome.out);
}

TEST(CommandLine, AnswersInJson) {
  const Json experiments = answerTo({"list"});
  EXPECT_EQ(experiments.size(), 38U);
  EXPECT_TRUE(experiments[0].contains("id") && experiments[0].contains("title") &&
              experiments[0].contains("parameters"));
  EXPECT_EQ(answerTo({"lessons"})[1]["title"], "Streams and overlap");
  EXPECT_EQ(answerTo({"access", "shared", "--bytes", "4", "--index", "lane*8"})["passes"], 8);
  EXPECT_EQ(answerTo({"access", "shared", "--bytes", "8", "--index", "lane*8"})["ideal_passes"], 2);
  EXPECT_EQ(answerTo({"access", "global", "--bytes", "4", "--index", "-lane+32"})["efficiency"], 0.8);
  const std::string scenario = sourcePath("resources/scenarios/default-stream.scenario");
  const Json prediction = answerTo({"predict", scenario, "--gpu", "h200"});
  EXPECT_NEAR(prediction["total_ns"].get<double>(), 7e6, 1e5);
  EXPECT_EQ(prediction["lines"].back()["line"], 9);
  EXPECT_GT(prediction["lines"].back()["host_ns"], 6'900'000);
  const Json explanation = answerTo({"explain", scenario});
  EXPECT_THAT(explanation["waits"].dump(), HasSubstr(R"("cause":"legacy-stream","certainty":"guaranteed")"));
  EXPECT_GE(explanation["critical_path"].size(), 3U);
}

TEST(CommandLine, RunsFromARecordingAndSaysSo) {
  const TemporaryFolder folder;
  const Outcome outcome =
      warpboard({"run", "pipeline", "--set", "chunks=8", "--set", "order=stage", "-o", folder / "saved"});
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("8 chunks finish"), HasSubstr("Recorded · NVIDIA H200"), HasSubstr("untraced")));
  EXPECT_THAT(outcome.errors, HasSubstr("Not running live"));
  const Json summary = answerTo({"summary", folder / "saved"});
  EXPECT_EQ(summary["origin"], "recorded");
  EXPECT_EQ(summary["kernels"], 9);
  EXPECT_EQ(summary["memcpys"], 18);
  EXPECT_EQ(answerTo({"run", sourcePath("resources/scenarios/pageable.scenario")})["origin"], "predicted");
}

TEST(CommandLine, ExitsWith2ForBadInputAnd1ForAFailedRun) {
  const ReplayScript script;
  script.next("no-gpu");
  const TemporaryFolder folder;
  for (const auto& [arguments, status, message] :
       std::initializer_list<std::tuple<std::vector<std::string>, int, const char*>>{
           {{"run", "pipe"}, 2, "There is no experiment"},
           {{"run", "pipeline", "--set", "chunks=5"}, 2, "1, 2, 3, 4, 8, 16, 32, 64"},
           {{"run", "pipeline", "--set", "chunks"}, 2, "NAME=VALUE"},
           {{"run", "pipeline", "--source", "live"}, 1, "sees no GPU"},
           {{"run"}, 2, "required"},
           {{"export", "pipeline", "-o", folder / "a.gif"}, 2, "use .png"},
           {{"export", "pipeline", "--size", "99999x5", "-o", folder / "a.png"}, 2, "between"},
           {{"export", "pipeline", "-o", folder / "absent/a.png"}, 1, "Cannot write"},
           {{"summary", folder / "absent"}, 2, "Cannot read"},
           {{"access", "shared", "--index", "lane/0"}, 2, "lane/0\n      ^"},
           {{"record", "-o", folder / "a"}, 1, "sees no GPU"},
           {{"trace", "-o", folder / "a"}, 2, "after --"},
           {{"predict", sourcePath("resources/scenarios/queues.scenario"), "--gpu", "h900"}, 2, "no GPU profile"},
           {{"frobnicate"}, 2, "Cannot read"}}) {
    const Outcome outcome = warpboard(arguments, {{"WARPBOARD_RUNNER", installedPath("bin/replay-runner")},
                                                  {ReplayScript::kVariable, script.path()}});
    EXPECT_EQ(outcome.status, status) << joined(arguments, " ");
    EXPECT_THAT(outcome.errors, HasSubstr(message));
    EXPECT_THAT(outcome.out, IsEmpty());
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(CommandLine, ExportsRealTextWithoutADisplay) {
  const TemporaryFolder folder;
  for (const char* name : {"a.svg", "a.pdf"})
    ASSERT_EQ(warpboard({"export", "pipeline", "--callouts", "-o", folder / name}).status, 0);
  EXPECT_THAT(readFile(folder / "a.svg", kMiB), AllOf(HasSubstr("NVIDIA H200"), HasSubstr(">upload<"),
                                                      HasSubstr("copy engine was busy"), Not(HasSubstr("<image"))));
  EXPECT_THAT(execute({{"pdftotext", folder / "a.pdf", "-"}}).out,
              AllOf(HasSubstr("chunks finish"), HasSubstr("Recorded")));
  EXPECT_THAT(readFile(folder / "a.pdf", kMiB), Not(HasSubstr("/Subtype /Image")));

  ASSERT_EQ(
      warpboard({"export", sourcePath("tests/fixtures/pytorch.json"), "--picture", "work", "-o", folder / "names.svg"})
          .status,
      0);
  EXPECT_THAT(readFile(folder / "names.svg", kMiB), AllOf(HasSubstr("Imported"), Not(HasSubstr("<b>"))));
  ASSERT_EQ(
      warpboard({"export", sourcePath("resources/scenarios/queues.scenario"), "--no-heading", "-o", folder / "b.svg"})
          .status,
      0);
  EXPECT_THAT(readFile(folder / "b.svg", kMiB), HasSubstr("Predicted, not measured"));
}

TEST(CommandLine, ExportsALessonInBothLanguages) {
  const TemporaryFolder folder;
  const auto textOf = [&](const std::vector<std::string>& options, const Environment& environment = {}) {
    std::vector<std::string> arguments{"export", "warps-and-sms", "-o", folder / "lesson.pdf"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    EXPECT_EQ(warpboard(arguments, environment).status, 0);
    return execute({{"pdftotext", folder / "lesson.pdf", "-"}}).out;
  };
  const std::string handout = textOf({"--lang", "en"});
  EXPECT_THAT(handout, AllOf(HasSubstr("Answer C: 768"), HasSubstr("208 of 768 threads")));
  EXPECT_EQ(std::ranges::count(handout, '\f'), 8);
  EXPECT_EQ(std::ranges::count(textOf({"--slides"}), '\f'), 16);
  EXPECT_THAT(textOf({"--lang", "zh_CN"}), AllOf(HasSubstr("线程"), HasSubstr("一"), Not(HasSubstr("\u2F00"))));
  EXPECT_THAT(textOf({}, {{"LC_ALL", "zh_CN.UTF-8"}}), HasSubstr("线程"));
  ASSERT_EQ(warpboard({"export", "warps-and-sms", "-o", folder / "figures"}).status, 0);
  for (const char* extension : {".png", ".svg", ".pdf", ".cu"})
    EXPECT_TRUE(pathExists(folder / "figures/04-divergence-lanes" + extension));
}

TEST(CommandLine, RecordsALessonIntoOneFileThatIsAllALaptopNeeds) {
  const TemporaryFolder folder;
  writeAtomically(folder / "mine.lesson",
                  "lesson: Mine\nstep: One\nshow: default-stream\nset: kernel_ms=3\nexplain: It took {blocking}.");
  EXPECT_THAT(warpboard({"export", folder / "mine.lesson", "-o", folder / "a.pdf"}).errors,
              HasSubstr("kernel_ms=3 was not recorded"));
  const Outcome outcome = execute(
      {{installedPath("bin/warpboard-runner"), "record", folder / "mine.lesson", "-o", folder / "mine.warpboard"},
       {{"WARPBOARD_RUNNER", installedPath("bin/replay-runner")}}});
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("appeared"), HasSubstr("Recorded 4 results")));
  ASSERT_EQ(warpboard({"export", folder / "mine.warpboard", "-o", folder / "a.pdf"}).status, 0);
  EXPECT_THAT(execute({{"pdftotext", folder / "a.pdf", "-"}}).out, HasSubstr("Recorded · Replay GPU"));
}

TEST(CommandLine, RecordsALessonWithNoGpuAndSaysThatNothingWasMeasured) {
  const TemporaryFolder folder;
  writeAtomically(folder / "mine.lesson", "lesson: Mine\nstep: One\nshow: default-stream");
  EXPECT_THAT(warpboard({"record", folder / "mine.lesson", "--no-gpu", "-o", folder / "mine.warpboard"}).out,
              HasSubstr("were not measured"));
  ASSERT_EQ(warpboard({"export", folder / "mine.warpboard", "-o", folder / "a.pdf"}).status, 0);
  EXPECT_THAT(execute({{"pdftotext", folder / "a.pdf", "-"}}).out, HasSubstr("Recorded · NVIDIA H200"));
  EXPECT_THAT(warpboard({"record", "--no-gpu", "-o", folder / "all.warpboard"}).errors, HasSubstr("records a lesson"));
}

TEST(CommandLine, TracePassesStreamsArgumentsAndStatusThrough) {
  if (!pathExists(installedPath("lib/warpboard/libwarpboard-trace.so"))) GTEST_SKIP() << "built without CUDA";
  const TemporaryFolder folder;
  const std::string script =
      R"(echo typed | "$0" trace --syscalls -o "$1" -- sh -c 'cat; echo "$@" >&2; exit 7' sh '[a,b]' --json -o)";
  const Outcome outcome = execute({{"sh", "-c", script, installedPath("bin/warpboard"), folder / "trace"}});
  EXPECT_EQ(outcome.status, 7);
  EXPECT_EQ(outcome.out, "typed\n");
  EXPECT_THAT(outcome.errors, AllOf(HasSubstr("[a,b] --json -o\n"), HasSubstr("did not use CUDA")));
  ASSERT_EQ(warpboard({"export", folder / "trace", "-o", folder / "trace.csv"}).status, 0);
  EXPECT_THAT(readFile(folder / "trace.csv", kMiB), HasSubstr(R"(system_call,"write")"));
}

TEST(CommandLine, FindsAndRunsProgramsInALocaleThatIsNotInstalled) {
  if (nvccPath().empty()) GTEST_SKIP() << "no CUDA toolkit";
  const TemporaryFolder folder;
  const Environment foreign{{"LC_ALL", "xx_XX.UTF-8"}};
  const Outcome traced = warpboard({"trace", "-o", folder / "trace", "--", "echo", "traced"}, foreign);
  EXPECT_EQ(traced.out, "traced\n") << traced.errors;
  const Outcome checked = warpboard({"check", sourcePath("resources/examples/vector-add.cu")}, foreign);
  EXPECT_EQ(checked.status, 0) << checked.errors;
}

TEST(Programs, KeepQtAndNvidiasLibrariesApart) {
  EXPECT_THAT(execute({{"ldd", installedPath("bin/warpboard-runner")}}).out,
              AllOf(HasSubstr("libc."), Not(HasSubstr("Qt"))));
  EXPECT_THAT(execute({{"readelf", "--wide", "--sections", "--dynamic", installedPath("bin/warpboard")}}).out,
              AllOf(HasSubstr("libQt6"), Not(HasSubstr("nv_fatbin")), Not(HasSubstr("libcu"))));
}

}  // namespace
}  // namespace wb::test
