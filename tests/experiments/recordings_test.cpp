#include <filesystem>
#include <set>

#include "gpu/formats/archive.h"
#include "gpu/present/picture_csv.h"
#include "tests/support/testing.h"

namespace wb::test {
namespace {

TEST(Recordings, MatchTheCodeAndParametersOfEveryExperiment) {
  for (const Experiment& experiment : catalogue()) {
    for (const Settings& settings : experiment.recordedSettings()) {
      const ExperimentResult result = recordedRun(experiment.id, settings);
      ASSERT_EQ(result.fingerprint, experiment.fingerprint())
          << "record again: warpboard record --only " << experiment.id << " -o resources/recordings/";
      EXPECT_EQ(result.origin, Origin::Recorded);
      EXPECT_THAT(present(share(result)).provenance,
                  AllOf(HasSubstr("NVIDIA H200"), HasSubstr("driver 5"), HasSubstr(" 20")));
      EXPECT_THAT(result.warnings, IsEmpty());
      EXPECT_THAT(present(share(result)).headline, Not(IsEmpty()));
      EXPECT_TRUE(!result.checks.empty() || result.variants.empty()) << experiment.id;
    }
  }
}

TEST(Recordings, ShowEachEffectAtTheDefaultSettings) {
  for (const Experiment& experiment : catalogue())
    EXPECT_TRUE(present(recorded(experiment.id)).effectSeen) << experiment.id;
}

/// Every entry presents, every picture can be written out, and none repeats another's headline.
void expectWhole(const Archive& archive) {
  ASSERT_THAT(archive.entries, Not(IsEmpty()));
  for (const Archive::Entry& entry : archive.entries) {
    const Presentation shown = present(share(Archive::unpack(entry)));
    std::set<std::string> headlines{""};
    for (size_t picture = 0; picture < shown.pictures.size(); ++picture) {
      SCOPED_TRACE(fmt::format("{} {}: {}", shown.name, shown.subtitle, shown.pictures[picture].key));
      EXPECT_TRUE(headlines.insert(shown.headlineOf(picture)).second) << shown.headlineOf(picture);
      EXPECT_THAT(shown.headlineOf(picture), Not(::testing::ContainsRegex("\\b(nan|inf)\\b")));
      if (entry.settings.contains("blocks") && entry.settings.at("blocks") == "100000")
        continue;  // Slow, and no different.
      std::ptrdiff_t lines = 0;
      writeCsv(shown, picture, kWholeRun, [&](std::string_view text) { lines += std::ranges::count(text, '\n'); });
      EXPECT_GT(lines, 1);
    }
  }
}

TEST(Recordings, GiveEachPictureItsOwnHeadline) {
  for (const Experiment& experiment : catalogue())
    expectWhole(Archive::load(sourcePath("resources/recordings/" + experiment.id + ".warpboard")));
}

TEST(Recordings, OfTheLastReleaseOpenWhole) {
  for (const std::string name : {"all_experiments_h100", "lesson", "reduction"})
    expectWhole(Archive::load(sourcePath("tests/fixtures/released/" + name + ".warpboard")));
}

TEST(Recordings, NeverStartWorkBeforeItsCall) {
  for (const Experiment& experiment : catalogue()) {
    for (const Settings& settings : experiment.recordedSettings()) {
      const ExperimentResult result = recordedRun(experiment.id, settings);
      for (const Variant& variant : result.variants) {
        const std::vector<Span>& spans = variant.trace.spans;
        EXPECT_TRUE(std::ranges::all_of(spans, [&](const Span& span) {
          return !span.onGpu() || span.start >= spans.at(span.link).start;
        })) << experiment.id;
      }
    }
  }
}

TEST(Recordings, FitInTenMegabytes) {
  std::uintmax_t bytes = 0;
  for (const auto& file : std::filesystem::directory_iterator(sourcePath("resources/recordings")))
    bytes += file.file_size();
  EXPECT_LE(bytes, 10'000'000U);
}

TEST(Recordings, GiveTheKnownFloatSums) {
  const ExperimentResult result = recordedRun("reduction", {{"count", "100000000"}});
  EXPECT_EQ(result.median("cpu.sum"), 33554432);
  EXPECT_EQ(result.median("trees.sum"), 123633392);
}

TEST(Recordings, AreNeverInterpolated) {
  Recordings recordings;
  const Experiment& pipeline = experimentNamed("pipeline");
  EXPECT_THAT(refusal([] { recorded("pipeline", {{"chunks", "5"}}); }), HasSubstr("1, 2, 3, 4, 8, 16, 32, 64"));
  EXPECT_EQ(recordings.nearest(pipeline, pipeline.settings({{"chunks", "14"}, {"order", "stage"}})),
            pipeline.settings({{"chunks", "16"}, {"order", "stage"}}));
}

TEST(Experiment, FingerprintFollowsCodeAndParametersButNotComments) {
  const Experiment& original = experimentNamed("pipeline");
  Experiment changed = original;
  const std::string commented = std::string(original.source) + "\n  // a remark\n";
  changed.source = commented;
  EXPECT_EQ(changed.fingerprint(), original.fingerprint());
  const std::string edited = std::string(original.source) + "int more;";
  changed.source = edited;
  EXPECT_NE(changed.fingerprint(), original.fingerprint());
  changed = original;
  changed.parameters[0].positions.pop_back();
  EXPECT_NE(changed.fingerprint(), original.fingerprint());
}

TEST(Experiment, SpansLeadToTheLinesThatMadeThem) {
  const ExperimentResult result = recordedRun("pipeline");
  for (const Span& span : result.variants[1].trace.spans) {
    const std::string line(linesOf(result.code).at(span.line - 1));
    const std::string& name = result.variants[1].trace.nameOf(span);
    EXPECT_THAT(line, HasSubstr(span.kind == SpanKind::Upload     ? "cudaMemcpyHostToDevice"
                                : span.kind == SpanKind::Download ? "cudaMemcpyDeviceToHost"
                                : span.countsBlocks()             ? "process<<<"
                                                                  : name));
  }
}

TEST(Sweep, KeepsEachPositionsOwnMeasurement) {
  const Experiment& pipeline = experimentNamed("pipeline");
  const ResultPtr swept =
      Engine(RunnerStart::Cold).resultOf(SweepSubject{{&pipeline, pipeline.settings()}, &pipeline.parameter("chunks")});
  const std::vector<SweepResult::Point>& curve = swept->as<SweepResult>()->curves.at("chunked");
  ASSERT_EQ(curve.size(), 8U);
  EXPECT_EQ(curve[4].x, 8);
  EXPECT_EQ(curve[4].time, recordedRun("pipeline", {{"chunks", "8"}}).variant("chunked").untraced.median);
  EXPECT_EQ(present(swept).pictures.at(0).key, "sweep");
}

TEST(Units, HaveThreeDigits) {
  EXPECT_EQ(asTime(12'345), "12.3 µs");
  EXPECT_EQ(asTime(999'700), "1.00 ms");
  EXPECT_EQ(asBytes(256 * kMiB), "256 MiB");
  EXPECT_EQ(asCount(1234567), "1,234,567");
  EXPECT_EQ(formatted(0.125, Unit::Share), "12.5%");
}

}  // namespace
}  // namespace wb::test
