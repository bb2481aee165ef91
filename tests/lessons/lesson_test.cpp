#include <regex>

#include "gpu/engine/staging.h"
#include "tests/support/testing.h"

namespace wb::test {
namespace {

void check(const std::string& text) {
  Engine engine(RunnerStart::Cold);
  checkLesson(parseLesson(text), engine, GpuProfile::load("h200"));
}

TEST(ShippedLessons, UseTheWholeCatalogueAndTheirEffectsAppear) {
  std::set<std::string> shown;
  Engine engine(RunnerStart::Cold);
  for (const std::string& id : shippedLessonIds()) {
    const Lesson lesson = shippedLesson(id).value();
    check(writeLesson(lesson));
    EXPECT_EQ(parseLesson(writeLesson(lesson)), lesson);
    for (const LessonStep& step : lesson.steps) {
      shown.insert(step.experiment);
      EXPECT_GE(step.answer, 0) << step.title;
      EXPECT_TRUE(presentStep(step, engine, GpuProfile::load("h200")).effectSeen) << step.title;
    }
  }
  EXPECT_EQ(shown.size(), catalogue().size());
}

TEST(LessonFile, ReadsAsPeopleTypeIt) {
  const Lesson clean =
      parseLesson("lesson: A\nstep: B\nshow: pipeline\nset: chunks=8\nquestion: One two\nanswer: yes\n");
  EXPECT_EQ(parseLesson("\xEF\xBB\xBF# mine\r\nLesson : A \r\n\r\nSTEP：B\r\n\tSet: Chunks = 8\r\n\tShow: "
                        "Pipeline\r\n\tquestion: One\r\n\t\ttwo\r\n\tanswer:yes"),
            clean);
}

TEST(LessonFile, GivesTheLineAndTheCause) {
  const std::string start = "lesson: A\nstep: B\nshow: pipeline\n";
  for (const auto& [text, message] : std::initializer_list<std::pair<std::string, const char*>>{
           {"step: B", "Line 1: a lesson starts with"},
           {"lesson: A\nshow: pipeline", "Line 2: \"show:\" does not belong"},
           {"lesson: A\nstep: B", "Line 2: a step needs"},
           {"lesson: A\nstep: B\nshow: pipe", "Line 3: There is no experiment"},
           {start + "set: chunks=99", "Line 4: chunks cannot be"},
           {start + "set: size=1", "Line 4: pipeline has no parameter"},
           {start + "qestion: Why?", "Line 4: \"qestion: Why?\" starts with none"},
           {start + "answer: a\nanswer: b", "Line 5: this step already has"},
           {start + "notes: caf\xE9", "Line 4: this is not UTF-8"},
           {start + "picture: banks", "Line 4: in the step \"B\": There is no picture"},
           {start + "\nexplain: {sped}", "Line 5: in the step \"B\": there is no figure \"sped\""},
           {"lesson: A\nstep: B\nscenario:\n  | kernel 1ms\n  | kernal 2ms",
            "Line 3: in this scenario: Line 2: unknown call"}}) {
    EXPECT_THAT(refusal([&text = text] { check(text); }), HasSubstr(message));
  }
}

TEST(LessonFile, KeepsAnyTextThatIsTypedIntoIt) {
  checkProperty([] {
    const auto lines = *rc::gen::nonEmpty(rc::gen::container<std::vector<std::string>>(
        rc::gen::element<std::string>("step: x", "# y", "| z", "a  b", "为什么", "<b>")));
    Lesson lesson{lines[0], {{}}};
    lesson.steps[0].scenario = "# two lines\nkernel 1ms";
    lesson.steps[0].explanation = joined(lines, "\n");
    lesson.steps[0].notes = joined(lines, "\n\n  ");
    RC_ASSERT(parseLesson(writeLesson(lesson)) == lesson);
  });
}

TEST(LessonText, QuotesTheResultOnShow) {
  const Presentation shown = present(recorded("pipeline", {{"chunks", "2"}}));
  EXPECT_THAT(filledIn("Ideal {ideal}; if (x) { y; } {0}", shown),
              ::testing::MatchesRegex(R"(Ideal 1\.[45][0-9]×; if \(x\) \{ y; \} \{0\})"));
}

TEST(Translation, IsCompleteAndKeepsEveryField) {
  const TemporaryFolder folder;
  const std::string shipped = readFile(sourcePath("resources/translations/warpboard_zh_CN.ts"), 8 * kMiB);
  writeAtomically(folder / "fresh.ts", shipped);
  ASSERT_EQ(execute({{sourcePath("scripts/translate"), folder / "fresh.ts"}}).status, 0);
  const std::string fresh = readFile(folder / "fresh.ts", 8 * kMiB);
  EXPECT_EQ(fresh.find("unfinished"), std::string::npos) << "run scripts/translate, and translate what is new";

  const auto fieldsOf = [](const std::string& text) {
    static const std::regex field(R"(\{([a-z0-9-]*)\})");
    std::set<std::string> fields;
    int position = 0;
    for (auto match = std::sregex_iterator(text.begin(), text.end(), field); match != std::sregex_iterator(); ++match) {
      fields.insert(match->length(1) == 0 ? std::to_string(position++) : match->str(1));
    }
    return fields;
  };
  int messages = 0;
  for (size_t at = fresh.find("<source>"); at != std::string::npos; at = fresh.find("<source>", at + 1), ++messages) {
    const size_t middle = fresh.find("</source>", at);
    const std::string english = fresh.substr(at, middle - at);
    EXPECT_EQ(fieldsOf(english), fieldsOf(fresh.substr(middle, fresh.find("</message>", at) - middle))) << english;
  }
  EXPECT_GT(messages, 900);
}

}  // namespace
}  // namespace wb::test
