#include <csignal>
#include <filesystem>
#include <thread>

#include "tests/support/testing.h"

namespace wb::test {
namespace {

using namespace std::chrono_literals;
using Words = std::vector<std::string>;

template <typename Condition>
bool soon(Condition condition) {
  for (int i = 0; i < 20'000 && !condition(); ++i) std::this_thread::sleep_for(1ms);
  return condition();
}

TEST(Commands, NeverOverwriteTheirInput) {
  const TemporaryFolder folder;
  const std::map<std::string, std::string> inputs{
      {"scenario", "kernel 1ms"},
      {"lesson", "lesson: A\nstep: B\nshow: graphs"},
      {"saved.warpboard", readFile(sourcePath("tests/fixtures/version1.warpboard"), kMiB)},
      {"trace.json", readFile(sourcePath("tests/fixtures/pytorch.json"), kMiB)},
      {"profile.json", GpuProfile::load("h200").toJson()},
      {"program", "#!/bin/sh\n"},
      {"main.cu", "#include \"header\"\nint main() {}"},
      {"header", "// mine"},
      {"README.md", "# Mine"}};
  for (const auto& [name, content] : inputs) writeAtomically(folder / name, content);
  std::filesystem::create_symlink("scenario", folder / "link");
  for (Words arguments : {Words{"run", "scenario", "-o", "scenario"},
                          {"run", "scenario", "-o", "link"},
                          {"run", "saved.warpboard", "-o", "./saved.warpboard"},
                          {"record", "./lesson", "-o", "lesson"},
                          {"trace", "-o", "program", "--", "./program"},
                          {"trace", "-o", "scenario", "--", "cat", "--file=scenario"},
                          {"check", "main.cu", "-o", "header"},
                          {"check", "main.cu", "-o", "scenario", "--", "scenario"},
                          {"export", "trace.json", "-o", "trace.json"},
                          {"export", "pipeline", "--baseline", "trace.json", "-o", "trace.json"},
                          {"export", "./scenario", "--gpu", "profile.json", "-o", "profile.json"},
                          {"gallery", "-o", "."}}) {
    arguments.insert(arguments.begin(), installedPath("bin/warpboard"));
    const Outcome outcome = execute({arguments, {{"LC_ALL", "C.UTF-8"}, {"LANGUAGE", ""}}, folder.path()});
    EXPECT_EQ(outcome.status, 2) << joined(arguments, " ");
    EXPECT_THAT(outcome.errors, HasSubstr("would overwrite the input")) << joined(arguments, " ");
  }
  for (const auto& [name, content] : inputs) EXPECT_EQ(readFile(folder / name, kMiB), content) << name;
}

TEST(Commands, KeepAnOlderResultAndSaySoWhenAProgramDoesNotCompile) {
  if (nvccPath().empty()) GTEST_SKIP() << "no nvcc";
  const TemporaryFolder folder;
  writeAtomically(folder / "main.cu", "int main() { return }");
  writeAtomically(folder / "older.warpboard", "older");
  const Outcome outcome = warpboard({"check", folder / "main.cu", "--json", "-o", folder / "older.warpboard"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.errors, HasSubstr("Nothing was written to " + folder / "older.warpboard"));
  EXPECT_EQ(readFile(folder / "older.warpboard", kMiB), "older");
}

TEST(ControlC, DuringAnExportLeavesNothing) {
  const TemporaryFolder input;
  saveResult({syntheticTrace(600'000, 1)}, input / "large");
  for (const Words& options : {Words{"-o", "a.csv"}, {"-o", "a.png", "--size", "8000x8000"}}) {
    const TemporaryFolder folder;
    Command command{{installedPath("bin/warpboard"), "export", input / "large"}, {}, folder.path()};
    command.arguments.insert(command.arguments.end(), options.begin(), options.end());
    ChildProcess exporting(command, ChildProcess::Streams::Piped);
    ASSERT_TRUE(soon([&] { return !std::filesystem::is_empty(folder.path()); }));
    exporting.signalGroup(SIGTERM);
    EXPECT_NE(exporting.wait(20s).value().status, 0);
    EXPECT_TRUE(std::filesystem::is_empty(folder.path())) << options[1];
  }
}

TEST(Tracing, EndsAWrapperScriptsChildrenWhenItIsCancelled) {
  if (!pathExists(installedPath("lib/warpboard/libwarpboard-trace.so"))) GTEST_SKIP() << "built without CUDA";
  const TemporaryFolder folder;
  ChildProcess tracing({{installedPath("bin/warpboard"), "trace", "-o", "kept", "--", "sh", "-c",
                         "sleep 60 & echo $! >new; mv new child; wait"},
                        {},
                        folder.path()},
                       ChildProcess::Streams::Piped);
  ASSERT_TRUE(soon([&] { return pathExists(folder / "child"); }));
  ::kill(tracing.id(), SIGTERM);
  EXPECT_TRUE(tracing.wait(20s).has_value());
  EXPECT_TRUE(soon([&] { return !processExists(std::stoi(readFile(folder / "child", kKiB))); }));
  EXPECT_TRUE(pathExists(folder / "kept"));
}

}  // namespace
}  // namespace wb::test
