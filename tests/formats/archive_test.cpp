#include <sys/resource.h>

#include <csignal>
#include <filesystem>

#include "gpu/engine/open.h"
#include "gpu/formats/result_codec.h"
#include "tests/support/testing.h"

namespace wb::test {
namespace {

TEST(Archive, KeepsAResultWhole) {
  const TemporaryFolder folder;
  for (const Experiment& experiment : catalogue()) {
    saveResult(*recorded(experiment.id), folder / "saved");
    EXPECT_TRUE(*openFile(folder / "saved").result == *recorded(experiment.id)) << experiment.id;
  }
  checkProperty([](unsigned seed, std::uint8_t spans) {
    const Result result{syntheticTrace(spans, seed)};
    RC_ASSERT(decodeResult(encodeResult(result)) == result);
  });
}

TEST(Archive, OpensAFileOfFormatVersion1) {
  const Presentation shown = present(openFile(sourcePath("tests/fixtures/version1.warpboard")).result);
  EXPECT_EQ(shown.headline, "4 chunks finish 1.93× sooner than one (the ideal is 2.00×)");
  EXPECT_EQ(shown.result().as<TimedResult>()->variant("chunked").trace.spans.size(), 25U);
}

TEST(Archive, RefusesANewerVersionAndEveryTruncation) {
  const std::string bytes = readFile(sourcePath("tests/fixtures/version1.warpboard"), kMiB);
  EXPECT_THAT(refusal([&] { Archive::fromBytes("WARPBOARD 3" + bytes.substr(11)); }), HasSubstr("newer Warpboard"));
  for (size_t length = 10; length < bytes.size(); ++length)
    EXPECT_THAT(refusal([&] { Archive::fromBytes(bytes.substr(0, length)); }), HasSubstr("cut short"));
}

TEST(Archive, RefusesIndicesThatPointNowhere) {
  TraceResult result = syntheticTrace(10, 1);
  result.variants[0].trace.spans[3].name = 9999;
  EXPECT_THAT(refusal([&] { decodeResult(encodeResult({result})); }), HasSubstr("damaged"));
}

TEST(Saving, OnAFullDiskLeavesTheOldFile) {
  const TemporaryFolder folder;
  writeAtomically(folder / "kept", "old");
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit tiny{100, before.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tiny);
  const std::string message = refusal<RunError>([&] { saveResult({syntheticTrace(1000, 1)}, folder / "kept"); });
  setrlimit(RLIMIT_FSIZE, &before);
  EXPECT_THAT(message, HasSubstr("Cannot write"));
  EXPECT_EQ(readFile(folder / "kept", kKiB), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Saving, NamesAnUnwritablePlace) {
  EXPECT_THAT(refusal<RunError>([] { writeAtomically("/proc/nowhere.warpboard", "x"); }),
              HasSubstr("Cannot write /proc/nowhere.warpboard"));
  const TemporaryFolder folder;
  EXPECT_THAT(refusal<RunError>([&] { writeAtomically(folder.path(), "x"); }), HasSubstr("not a regular file"));
}

}  // namespace
}  // namespace wb::test
