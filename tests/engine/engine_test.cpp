#include "gpu/engine/open.h"
#include "gpu/formats/result_codec.h"
#include "tests/support/testing.h"

namespace wb::test {
namespace {

const Experiment& pipeline() { return experimentNamed("pipeline"); }

/// The recordings of `pipeline`, each changed.
Archive changedPipeline(const std::function<void(ExperimentResult&)>& change) {
  Archive archive;
  for (const std::string& chunks : pipeline().parameter("chunks").values()) {
    ExperimentResult result = recordedRun("pipeline", {{"chunks", chunks}});
    change(result);
    archive.add({result});
  }
  return archive;
}

TEST(SavedResults, OpenAfterTheirExperimentHasGainedAParameter) {
  const TemporaryFolder folder;
  changedPipeline([](ExperimentResult& result) { result.settings.erase("order"); }).save(folder / "older");
  const OpenedFile file = openFile(folder / "older");
  EXPECT_THAT(present(file.result).subtitle, HasSubstr("chunk by chunk"));
  Engine engine(RunnerStart::Cold);
  engine.recordings().prefer(file.recordings);
  const ResultPtr found = engine.resultOf(ExperimentSubject{&pipeline(), pipeline().settings({{"chunks", "8"}})});
  EXPECT_TRUE(*found == *recorded("pipeline", {{"chunks", "8"}}));
}

TEST(Warnings, OfEverySweepPositionAreKept) {
  Engine engine(RunnerStart::Cold);
  engine.recordings().prefer(changedPipeline([](ExperimentResult& result) {
    if (result.number("chunks") <= 2) result.warnings = {"at " + result.setting("chunks")};
  }));
  const ResultPtr sweep =
      engine.resultOf(SweepSubject{{&pipeline(), pipeline().settings()}, &pipeline().parameter("chunks")});
  EXPECT_THAT(sweep->provenance().warnings, ElementsAre("at 1", "at 2"));
  EXPECT_TRUE(decodeResult(encodeResult(*sweep)) == *sweep);
}

TEST(Warnings, OfEveryProcessAreKept) {
  ExperimentResult first;
  first.warnings = {"both"};
  ExperimentResult later;
  later.warnings = {"both", "later"};
  later.checks = {"checked later"};
  first.append(later);
  EXPECT_THAT(first.warnings, ElementsAre("both", "later"));
  EXPECT_THAT(first.checks, ElementsAre("checked later"));
}

TEST(Baseline, IsNamedOnlyUnderPicturesThatDrawIt) {
  const Presentation shown = present(recorded("pipeline"), share(syntheticTrace(10, 1)));
  EXPECT_THAT(shown.provenanceOf(shown.pictureIndex("timeline")), HasSubstr("Pinned"));
  EXPECT_THAT(shown.provenanceOf(shown.pictureIndex("ideal")), Not(HasSubstr("Pinned")));
}

TEST(OpenedFiles, CannotBeOverwrittenUntilTheyAreLetGo) {
  const TemporaryFolder folder;
  writeAtomically(folder / "a.scenario", "kernel 1ms");
  std::optional<OpenedFile> file = openFile(folder / "a.scenario");
  EXPECT_THAT(refusal([&] { saveResult(*recorded("graphs"), folder / "a.scenario"); }),
              HasSubstr("overwrite the input"));
  writeAtomically(folder / "a.scenario", "kernel 2ms", file->guard);
  EXPECT_EQ(readFile(folder / "a.scenario", kKiB), "kernel 2ms");
  file.reset();
  writeAtomically(folder / "a.scenario", "kernel 3ms");
  EXPECT_EQ(readFile(folder / "a.scenario", kKiB), "kernel 3ms");
}

}  // namespace
}  // namespace wb::test
