#include <filesystem>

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

TEST(Experiment, SaysSoWhenItsEffectIsAbsent) {
  ExperimentResult result = recordedRun("pipeline");
  result.variants[1].untraced = result.variants[0].untraced;
  EXPECT_FALSE(present(share(result)).effectSeen);
  EXPECT_THAT(present(share(result)).headline, HasSubstr("did not appear"));
}

TEST(Experiment, SpansLeadToTheLinesThatMadeThem) {
  const ExperimentResult result = recordedRun("pipeline");
  for (const Span& span : result.variants[1].trace.spans) {
    const char* expected = span.kind == SpanKind::Upload   ? "cudaMemcpy"
                           : span.kind == SpanKind::Kernel ? "process<<<"
                                                           : "";
    EXPECT_THAT(std::string(linesOf(result.code).at(span.line - 1)), HasSubstr(expected));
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
