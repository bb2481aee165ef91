#include <zlib.h>

#include <clocale>
#include <filesystem>

#include "gpu/analysis/causes.h"
#include "gpu/analysis/summary.h"
#include "gpu/base/json.h"
#include "gpu/engine/data_export.h"
#include "gpu/engine/open.h"
#include "gpu/formats/result_codec.h"
#include "gpu/formats/spool.h"
#include "gpu/formats/spool_reader.h"
#include "gpu/predictor/predictor.h"
#include "tests/formats/fixtures.h"
#include "tests/support/testing.h"

namespace wb::test {
namespace {

Json countsOf(const TimedResult& result) {
  const Summary s = summarise(result.variants);
  return {{"kernels", s.kernels},          {"memcpys", s.memcpys},
          {"memsets", s.memsets},          {"runtime_calls", s.runtimeCalls},
          {"driver_calls", s.driverCalls}, {"streams", s.streams},
          {"kernel_ns", s.kernelTime}};
}

const Span& named(const Trace& trace, const std::string& name) {
  return trace.spans.at(
      std::ranges::find_if(trace.spans, [&](const Span& span) { return trace.nameOf(span) == name; }) -
      trace.spans.begin());
}

std::string gzipped(const std::string& content, const std::string& path) {
  gzFile file = gzopen(path.c_str(), "wb1");
  gzwrite(file, content.data(), static_cast<unsigned>(content.size()));
  gzclose(file);
  return path;
}

TEST(Import, PyTorchWithItsQuirks) {
  const TimedResult result = timed(openFile(sourcePath("tests/fixtures/pytorch.json")).result);
  EXPECT_EQ(
      countsOf(result),
      Json::parse(
          R"({"kernels":2,"memcpys":1,"memsets":1,"runtime_calls":3,"driver_calls":1,"streams":3,"kernel_ns":100001})"));
  const Trace& trace = result.variants[0].trace;
  EXPECT_EQ(named(trace, "cudaLaunchKernel").start, 1001);
  EXPECT_EQ(named(trace, "=cmd|'<b>\"x\"</b>' &").amount, 6U);
  EXPECT_TRUE(named(trace, "upload").has(Span::Pageable));
  EXPECT_EQ(trace.threads.size(), 1U);
  EXPECT_EQ(explain(trace, result.gpu).waits[&named(trace, "old") - trace.spans.data()].cause, Cause::Event);
  EXPECT_EQ(result.gpu.name, "Fixture GPU");
  EXPECT_THAT(describeResult({TraceResult{result, ""}}), Not(HasSubstr("hunter2")));
}

/// Makes the C library use a decimal comma, as QApplication does on a German desktop. Few systems have such a locale.
class DecimalComma {
 public:
  DecimalComma() {
    writeAtomically(folder_ / "source",
                    "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    writeAtomically(folder_ / "map",
                    "<code_set_name> ANSI_X3.4-1968\n<escape_char> /\nCHARMAP\n<U0000>..<U007F> /x00\nEND CHARMAP\n");
    execute({{"localedef", "-c", "-i", folder_ / "source", "-f", folder_ / "map", folder_ / "comma"}, {}});
    setenv("LOCPATH", folder_.path().c_str(), 1);
    std::setlocale(LC_NUMERIC, "comma");
    unsetenv("LOCPATH");
  }
  DecimalComma(const DecimalComma&) = delete;
  DecimalComma& operator=(const DecimalComma&) = delete;
  ~DecimalComma() { std::setlocale(LC_NUMERIC, "C"); }

 private:
  TemporaryFolder folder_;
};

TEST(Import, ReadsAndWritesTheSameNumbersInEveryLocale) {
  const TemporaryFolder folder;
  writeAtomically(folder / "in.json", R"([{"ph":"X","cat":"kernel","name":"k","pid":0,"tid":7,"ts":0.5,"dur":1.5e3}])");
  const auto everythingWritten = [&] {
    GpuProfile profile = GpuProfile::load("h200");
    profile.change("upload_gbps", "12.5");
    profile = GpuProfile::fromJson(profile.toJson());
    std::string all = profile.toJson();
    for (const ResultPtr& result : {openFile(folder / "in.json").result, recorded("copy-bandwidth"),
                                    share(predict("kernel 1.5ms\ncopy h2d 2.5MB pinned", profile))}) {
      const Presentation shown = present(result);
      all += shown.headline + shown.subtitle;
      for (const char* name : {"out.csv", "out.json", "out.warpboard"}) exportData(shown, 0, folder / name);
      all += readFile(folder / "out.csv", kMiB) + readFile(folder / "out.json", kMiB);
      all += present(openFile(folder / "out.warpboard").result).headline;
    }
    return all;
  };
  const std::string expected = everythingWritten();
  const DecimalComma comma;
  ASSERT_EQ(std::to_string(0.5), "0,500000");
  EXPECT_EQ(timed(openFile(folder / "in.json").result).variants[0].trace.end(), 1500 * kMicrosecond);
  EXPECT_EQ(everythingWritten(), expected);
}

TEST(Import, KnowsFilesByContent) {
  const TemporaryFolder folder;
  const std::string text = fixture("pytorch.json");
  const Json expected = countsOf(timed(openFile(sourcePath("tests/fixtures/pytorch.json")).result));
  writeAtomically(folder / "marked.sqlite", "\xEF\xBB\xBF\r\n" + text);
  writeAtomically(folder / "bare", text.substr(text.find("[\n  {\"ph\""), text.rfind('}') - text.find("[\n  {\"ph\"")));
  for (const std::string& path : {gzipped(text, folder / "packed.txt"), folder / "marked.sqlite", folder / "bare"})
    EXPECT_EQ(countsOf(timed(openFile(path).result)), expected) << path;
}

TEST(Import, NsightKeepsProcessesApartAndLeavesTheFileAlone) {
  const TemporaryFolder folder;
  const std::string path = databaseOf(fixture("nsight.sql"), folder / "odd ?#% name");
  const std::string before = readFile(path, kMiB);
  const TimedResult result = timed(openFile(path).result);
  EXPECT_EQ(
      countsOf(result),
      Json::parse(
          R"({"kernels":2,"memcpys":1,"memsets":0,"runtime_calls":2,"driver_calls":1,"streams":1,"kernel_ns":70})"));
  const Trace& trace = result.variants[0].trace;
  EXPECT_EQ(trace.spans[named(trace, "second").link].start, 110);
  EXPECT_EQ(named(trace, "epoch").duration(), 210);
  EXPECT_THAT(describeResult({TraceResult{result, ""}}),
              AllOf(Not(HasSubstr("hunter2")), Not(HasSubstr("never ended")), Not(HasSubstr("_v7000"))));
  EXPECT_EQ(readFile(path, kMiB), before);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Import, NvprofGetsItsNamesBack) {
  const TemporaryFolder folder;
  const TimedResult result = timed(openFile(databaseOf(fixture("nvprof.sql"), folder / "a.nvvp")).result);
  EXPECT_THAT(result.variants[0].trace.names,
              ::testing::UnorderedElementsAre("scale(float*, int)", "cudaLaunchKernel", "cudaDeviceSynchronize"));
  EXPECT_EQ(result.variants[0].trace.streams.at(0).kind, StreamKind::Legacy);
  EXPECT_EQ(summarise(result.variants).kernelTime, 31);
}

TEST(Import, RefusalsNameTheCause) {
  const TemporaryFolder folder;
  const std::string json = fixture("pytorch.json");
  const std::string database = readFile(databaseOf(fixture("nsight.sql"), folder / "whole"), kMiB);
  const std::string packed = readFile(gzipped(json, folder / "packed"), kMiB);
  for (const auto& [name, content, message] : std::initializer_list<std::tuple<const char*, std::string, const char*>>{
           {"a.json", json.substr(0, json.size() / 2), "cut short"},
           {"b.json", json.substr(0, json.find("},\n  {\"args") + 1), "cut short"},
           {"a.gz", packed.substr(0, packed.size() - 30), "cut short"},
           {"a.sqlite", database.substr(0, 2048), "cut short"},
           {"c.json", R"({"name": "other"})", "no traceEvents"},
           {"d.json", R"({"traceEvents": []})", "no CUDA calls"},
           {"empty", "", "is empty"},
           {"b.sqlite", readFile(databaseOf("CREATE TABLE t (x);", folder / "foreign"), kMiB), "not from Nsight"},
           {"a.png", "\x89PNG", "not a Warpboard file"},
           {"b.gz", readFile(gzipped("plain words", folder / "words"), kMiB), "not of a JSON trace"},
           {"a.nvvp", "<?xml version=\"1.0\"?>", "XML"},
           {"my report", "NVIDIA Tegra Profiler Report 2@", "nsys export --type sqlite '"}}) {
    writeAtomically(folder / name, content);
    EXPECT_THAT(refusal([&, name = name] { openFile(folder / name); }), AllOf(HasSubstr(message), HasSubstr(name)));
  }
  writeAtomically(folder / "huge.json", "{");
  std::filesystem::resize_file(folder / "huge.json", 3 * kGiB);
  EXPECT_THAT(refusal([&] { openFile(folder / "huge.json"); }), HasSubstr("the limit is 2 GiB"));
  std::string bomb = readFile(gzipped("[" + std::string(600 * kMiB, ' '), folder / "bomb"), kGiB);
  writeAtomically(folder / "bomb", bomb.replace(bomb.size() - 4, 4, "\xFF\xFF\xFF\xFF"));
  EXPECT_THAT(refusal([&] { openFile(folder / "bomb"); }), HasSubstr("unpacks to more than the limit"));
}

TEST(Import, CanBeCancelled) {
  Monitor monitor;
  monitor.cancel();
  EXPECT_THROW(openFile(sourcePath("tests/fixtures/pytorch.json"), monitor), Cancelled);
}

TEST(Import, GivesTheManifestsCountsForRealTraces) {
  if (sharedPath("traces").empty()) GTEST_SKIP() << "no ../shared";
  const Json manifest = Json::parse(readFile(sharedPath("traces/manifest.json"), kMiB));
  for (const Json& entry : manifest["files"]) {
    const TimedResult result = timed(openFile(sharedPath("traces/" + entry["file"].get<std::string>())).result);
    EXPECT_EQ(countsOf(result), entry["expected"]) << entry["file"];
    EXPECT_TRUE(isWellFormed(result.variants[0].trace));
    EXPECT_THAT(explain(result.variants[0].trace, result.gpu).criticalPath, Not(IsEmpty()));
  }
}

TEST(Spool, OfACrashedProcessKeepsItsRecordsAndReportsTheLoss) {
  using Type = spool::Record::Type;
  std::string bytes;
  const auto append = [&](const spool::Record& record) {
    bytes.append(reinterpret_cast<const char*>(&record), sizeof record);
  };
  append({Type::Name, 4});
  bytes += "work";
  append({Type::Activity, 0, {.start = 10, .end = 30, .stream = 7, .kind = SpanKind::Kernel}});
  append({Type::Activity, 0, {.amount = 12, .type = Activity::Type::Dropped}});
  append({});
  const TemporaryFolder folder;
  writeAtomically(folder / "process", bytes.substr(0, bytes.size() - 9));
  SpoolReader reader;
  reader.readProcess(folder / "process");
  const TimedResult result = std::move(reader).finish("crashed");
  EXPECT_EQ(summarise(result.variants).kernelTime, 20);
  EXPECT_THAT(result.warnings, ElementsAre(HasSubstr("ended abruptly"), HasSubstr("12 records were lost")));
}

}  // namespace
}  // namespace wb::test
