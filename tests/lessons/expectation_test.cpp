#include "gpu/lessons/expectation.h"

#include "tests/lessons/lessons.h"

namespace wb::test {
namespace {

TEST(Expectation, ComparesFactsInTheirUnits) {
  Presentation shown;
  shown.fact("speedup", "Speed-up", 1.9, Unit::Ratio);
  shown.fact("pinned-async", "Call", 4400, Unit::Time);
  shown.fact("share", "Share", 0.5, Unit::Share);
  for (const char* right :
       {"", "effect", "1.5 < speedup < 2.5", "pinned-async<5us", "pinned-async > 4 µs and share = 50%", "share <= 0.5",
        "speedup >= 1.9x", "speedup != 2", "speedup / share > 3 * 1.2", "{speedup}＞１"}) {
    EXPECT_TRUE(judge(right, shown).holds) << right;
  }
  for (const char* wrong :
       {"2 < speedup < 3", "1 < speedup < 1.5", "share < 50%", "share != 0.5", "speedup > 1 and pinned-async > 1ms"}) {
    const Judgement judgement = judge(wrong, shown);
    EXPECT_FALSE(judgement.holds) << wrong;
    EXPECT_EQ(judgement.against.size(), 1U) << wrong;
  }
  for (const char* unreadable :
       {"speedup", "speedup >", "speedup > 1,5", "speedup > 1 or share > 1", "share > 2 parsecs"})
    EXPECT_THAT(refusal([&] { judge(unreadable, shown); }), HasSubstr("cannot be read")) << unreadable;
  EXPECT_THAT(judge("sped > 2", shown).unknownKeys, ElementsAre("sped"));
  EXPECT_TRUE(judge("sped > 2", shown).holds);
}

/// For each shipped step, figures that would make one of its wrong choices right. None stands for a failed verdict.
const std::map<std::string, std::map<std::string, double>> kWithoutTheEffect{
    {"Meet the GPU", {{"reached", 0.5}}},
    {"A launch is a request", {{"launch", 1e6}}},
    {"Two processors", {{"after", 9e6}}},
    {"Async is not always async", {{"pageable-async", 6e3}}},
    {"The price of a copy", {{"pinned", 12}, {"pageable", 9}}},
    {"What a synchronisation waits for", {{"device", 2e6}, {"stream", 2e6}}},
    {"The first call", {{"context", 1e5}, {"first", 2e5}}},
    {"Errors arrive late", {}},
    {"What a library hides", {{"peek", 5}}},
    {"How far is memory?", {{"dram", 60}}},
    {"Every second element", {{"efficiency", 1}}},
    {"Out of order", {{"share", 0.5}}},
    {"A column of a tile", {{"column32", 2}}},
    {"One word of padding", {{"column33", 32}}},
    {"Transpose", {{"ceiling", 0.5}}},
    {"Adding up", {{"serial-sum", 123e6}}},
    {"Managed memory", {{"on-demand", 5e5}, {"explicit", 7e5}}},
    {"The roofline", {{"speedup", 10}}},
    {"A stream is a promise of order", {{"stale", 0}}},
    {"The default stream", {{"blocking", 2e6}}},
    {"Kernels side by side", {{"total", 4e6}}},
    {"A pipeline", {{"speedup", 1.33}}},
    {"Fork and join", {{"wrong", 23}, {"right", 23}}},
    {"Priority", {{"high", 5.5e6}}},
    {"A hidden wait", {{"classic", 4.1e6}}},
    {"Measuring changes things", {{"events", 2.3e6}}},
    {"Graphs", {{"speedup", 1}}},
    {"Threads and elements", {{"threads", 560}}},
    {"Waves and the tail", {{"tail", 49}, {"waves", 2}}},
    {"Occupancy", {{"occupancy", 1}}},
    {"Divergence", {{"divergent", 1}}},
    {"Shuffles", {}},
    {"Lost updates", {{"lost", 1000}}},
    {"Prefix sums", {}}};

TEST(ShippedLessons, UseTheWholeCatalogueAndEveryAnswerHoldsButCanFail) {
  std::set<std::string> experiments;
  Engine engine(RunnerStart::Cold);
  for (const std::string& id : shippedLessonIds()) {
    const Lesson lesson = shippedLesson(id).value();
    EXPECT_THAT(flawsIn(lesson.text), IsEmpty());
    for (size_t index = 0; index < lesson.steps.size(); ++index) {
      const LessonStep& step = lesson.steps[index];
      SCOPED_TRACE(step.title);
      experiments.insert(step.subject.experiment);
      EXPECT_GE(step.answer, 0);
      Presentation shown = presentStep(lesson, index, engine, GpuProfile::load("h200"));
      EXPECT_TRUE(shown.effectSeen);
      EXPECT_TRUE(judge(step.expectation, shown).holds);

      const std::map<std::string, double>& figures = kWithoutTheEffect.at(step.title);
      shown.effectSeen = !figures.empty();
      for (Fact& fact : shown.facts) fact.number = figures.contains(fact.key) ? figures.at(fact.key) : fact.number;
      EXPECT_FALSE(judge(step.expectation, shown).holds);
    }
  }
  EXPECT_EQ(experiments.size(), catalogue().size());
}

}  // namespace
}  // namespace wb::test
