#include "gpu/emulator/toolchain/toolkit.h"
#include "gpu/lessons/step_facts.h"
#include "tests/ui/driver.h"
#include "tests/ui/suites.h"
#include "ui/lecture/passage.h"
#include "ui/workbench/program_editor.h"

namespace wb::test {
namespace {

void openLessonText(Driver& user, const std::string& lesson) {
  writeAtomically(user.folder / "mine.lesson", lesson);
  user.window.open(user.folder / "mine.lesson");
}

Presenter& startPresenting(Driver& user) {
  user.command("present");
  Driver::activate(*user.presenter());
  return *user.presenter();
}

void recordTo(Driver& user, const std::string& path) {
  user.chooseFile(path);
  user.answer(QMessageBox::Ok);
  user.command("recordLesson");
}

std::string shownPicture(const Presenter& presenter) {
  const Scene& scene = presenter.slide().scene;
  return scene.exhibit ? scene.exhibit->presentation.pictures[scene.picture].key : "";
}

}  // namespace

void Lessons::keepsAWorkbenchViewAndStepsThroughIt() {
  Driver user;
  ProgramLens& lens = user.session().lens();
  user.window.open("example:transpose");
  QTRY_VERIFY(!user.session().busy());
  user.command("pin");
  user.window.open("example:transpose-padded");
  QTRY_VERIFY(!user.session().busy());
  const ProgramFocus focus{.launch = 0, .block = {3, 1, 0}, .warp = 2};
  lens.setFocus(focus);
  QTRY_VERIFY(!user.session().busy());
  user.command("addStep");
  const LessonStep step = *user.lesson().step();
  QCOMPARE(step.subject.example, "transpose-padded");
  QCOMPARE(step.view.baseline.value_or(StepSubject()).example, "transpose");
  QVERIFY(step.view.focus == focus);

  user.click("pipeline");
  Presenter& presenter = startPresenting(user);
  QCOMPARE(presenter.phase(), Phase::Reveal);
  QTRY_VERIFY(lens.steps() != nullptr && lens.focus() == focus);
  QCOMPARE(presenter.slide().scene.exhibit->presentation.results.size(), 2U);
  QTest::keyClick(&presenter, Qt::Key_S);
  QCOMPARE(shownPicture(presenter), program_picture::kSteps);
  const QImage first = presenter.grab().toImage();
  QTest::keyClicks(&presenter, "ss");
  QVERIFY(presenter.grab().toImage() != first);
  QTest::keyClicks(&presenter, "zz");
  QVERIFY(presenter.grab().toImage() == first);
  QTest::keyClick(&presenter, Qt::Key_T);
  QTRY_VERIFY(lens.steps() != nullptr && lens.steps()->choice.warp == 3);
  QTest::keyClick(&presenter, Qt::Key_P);
  QTRY_VERIFY(lens.focus().step > 0);
}

void Lessons::runsAStepsProgramOnlyWhenAsked() {
  if (emulator::findNvcc().empty()) QSKIP("There is no nvcc");
  const TemporaryFolder kept;
  const std::string witness = kept / "ran";
  const std::string program = fmt::format(
      " | #include <cstdio>\n | __global__ void k(int* a) {{ *a = threadIdx.x; }}\n"
      " | int main() {{ int* a; cudaMalloc(&a, 4); k<<<1, THREADS>>>(a); fclose(fopen(\"{}\", \"w\")); }}\n",
      witness);
  {
    Driver user;
    openLessonText(user, "lesson: T\nstep: S\nprogram: k.cu\n" + program +
                             "define: THREADS=64\npicture: steps\nexplain: {race}\n");
    user.chooseFile(user.folder / "slides");
    user.command("slides");
    QVERIFY2(user.notice().contains("not run yet"), qPrintable(user.notice()));
    Presenter& presenter = startPresenting(user);
    QTest::keyClicks(&presenter, "pvsgtk");
    QTest::keyClick(&presenter, Qt::Key_Escape);
    QVERIFY(isNotRun(presenter.slide().scene.exhibit->presentation));
    QCOMPARE(presenter.slide().explanation, "–");
    QVERIFY(!pathExists(witness));
    QTest::keyClick(&presenter, Qt::Key_R);
    QTRY_COMPARE(presenter.slide().explanation, "1");
    QVERIFY(QFile::remove(qstr(witness)));
    presenter.close();

    // An edited version, beside the pinned one.
    QTRY_VERIFY(!user.session().busy());
    user.command("pin");
    const QString text = qstr(user.lesson().step()->subject.program.files[0].text).replace("THREADS", "1");
    user.window.findChild<ProgramEditor*>()->replaceText(text.toStdString());
    user.command("run");
    QTRY_VERIFY_WITH_TIMEOUT(!user.session().busy() && user.result().as<ProgramResult>()->findings.empty(), 120'000);
    user.command("addStep");
    QVERIFY(user.lesson().step()->view.baseline == user.lesson().lesson().steps[0].subject);
    QVERIFY(QFile::remove(qstr(witness)));
    recordTo(user, kept / "monday.warpboard");
  }
  Driver hall;
  hall.window.open(kept / "monday.warpboard");
  QVERIFY(hall.window.windowTitle().startsWith("monday"));
  hall.find<QListWidget>("steps").setCurrentRow(1);
  QTRY_VERIFY(!hall.session().busy());
  const std::vector<Fact> facts = factsOf(hall.session().exhibit()->presentation);
  QCOMPARE(filledIn("{baseline-race} then {race}", facts), "1 then 0");
  QVERIFY(!pathExists(witness));
}

void Lessons::takesTheRoomsLetterOrNumber() {
  Driver user;
  openLessonText(user,
                 "lesson: T\nstep: One\nshow: text\nquestion: Which?\nchoice: x\nanswer: y\n"
                 "step: Two\nshow: pipeline\nquestion: Gain?\nnumber: 2x\ntolerance: 10%\n");
  Presenter& presenter = startPresenting(user);
  const auto after = [&](const char* keys) {
    QTest::keyClicks(&presenter, keys);
    return presenter.grab().toImage();
  };
  const QImage second = after("2");
  QVERIFY(after("a") != second && after("b") == second && after("c") == second);
  QCOMPARE(after(".").pixelColor(5, 5), QColor(Qt::black));
  after("b ");
  QCOMPARE(presenter.phase(), Phase::Explanation);
  QCOMPARE(presenter.slide().answerLine(), "Answer B: y");
  const QImage typed = after(" 1.9");
  QVERIFY(after("7") != typed);
  QTest::keyClick(&presenter, Qt::Key_Backspace);
  QVERIFY(after("") == typed && presenter.step() == 1);
  QCOMPARE(presenter.slide().verdictOn({.number = "1.9"}), "The room said 1.9, and was right");
  QVERIFY(after(",") == typed);
  QCOMPARE(presenter.slide().verdictOn({.number = "1,9"}), "The room said 1,9, and was right");
  QCOMPARE(presenter.slide().verdictOn({.number = "3"}), "The room said 3");
  presenter.close();
  user.chooseFile(user.folder / "homework.html");
  user.command("homeworkPdf");
  QVERIFY2(user.notice().contains("must end in .pdf") && !pathExists(user.folder / "homework.html"),
           qPrintable(user.notice()));
  user.chooseFile(user.folder / "handout");
  user.command("handout");
  const QString handout = qstr(execute({{"pdftotext", user.folder / "handout.pdf", "-"}}).out).simplified();
  QVERIFY2(handout.contains("B. y") && handout.contains("cudaMemcpyAsync") && handout.contains("2x ± 10%"),
           qPrintable(handout));
}

void Lessons::givesEveryStepsChoicesTheirRoom() {
  Driver user;
  user.click("streams-and-overlap");
  const auto& choice = user.find<QLineEdit>("choice1");
  for (int step = 0; step < std::ssize(user.lesson().lesson().steps); ++step) {
    user.lesson().chooseStep(step);
    QTest::qWait(200);  // The preview comes after a pause.
    QVERIFY2(choice.parentWidget()->height() >= choice.parentWidget()->sizeHint().height(),
             qPrintable(QString::number(step)));
  }
}

void Lessons::carriesImagesAlong() {
  const TemporaryFolder photos, week;
  QImage green(40, 30, QImage::Format_RGB32);
  green.fill(Qt::green);
  QVERIFY(green.save(qstr(photos / "die.png")));
  {
    Driver user;
    user.command("addTitleStep");
    user.chooseFile(photos / "die.png");
    user.command("addImageStep");
    user.chooseFile(user.folder / "mine");
    user.command("saveLesson");
    QCOMPARE(readFile(user.folder / "die.png", kMiB), readFile(photos / "die.png", kMiB));
    recordTo(user, week / "monday.warpboard");
  }
  Driver hall;
  hall.window.open(week / "monday.warpboard");
  Presenter& presenter = startPresenting(hall);
  QTest::keyClick(&presenter, Qt::Key_PageDown);
  QCOMPARE(presenter.grab().toImage().pixelColor(presenter.rect().center()), QColor(Qt::green));
  presenter.close();
  writeAtomically(week / "die.png", "another file");
  hall.chooseFile(week / "copy");
  hall.command("saveLessonAs");
  QVERIFY2(hall.notice().contains("could not be put beside"), qPrintable(hall.notice()));
  QCOMPARE(readFile(week / "die.png", kMiB), "another file");
}

void Lessons::showsAQuestionAsItWasMeant() {
  Driver user;
  QImage green(160, 90, QImage::Format_RGB32);
  green.fill(Qt::green);
  QVERIFY(green.save(qstr(user.folder / "die.png")));
  openLessonText(user,
                 "lesson: T\nstep: One\nimage: die.png\nquestion: How many?\nchoice: A. few\nanswer: B) many\n"
                 "step: Two\nshow: text\nquestion: Who?\nchoice: B. Smith\nanswer: A. Jones\n"
                 "step: Three\nshow: text\nquestion: How long?\nnumber: 2 ms\ntolerance: a bit\n");
  Presenter& presenter = startPresenting(user);
  QCOMPARE(presenter.phase(), Phase::Question);
  QCOMPARE(presenter.grab().toImage().pixelColor(presenter.rect().center()), QColor(Qt::green));
  QCOMPARE(presenter.slide().answerLine(), "Answer B: many");
  QTest::keyClicks(&presenter, "   ");
  QCOMPARE(presenter.slide().answerLine(), "Answer B: A. Jones");
  QTest::keyClick(&presenter, Qt::Key_End);
  QCOMPARE(presenter.slide().answerLine(), "Answer: 2 ms");
  QVERIFY(!Passage("Today\n- sectors;\n  - lines;\n2. banks;", {}).hasCode());
  QVERIFY(Passage("Today\n--count;", {}).hasCode());
}

void Lessons::editsBothLanguages() {
  Driver user;
  const std::string head = "lesson:  T\r\nstep: S\r\nshow: pipeline\r\nquestion:Why?\r\n";
  openLessonText(user, head + "choice: no\r\nanswer: yes\r\n");
  auto& language = user.find<QComboBox>("textLanguage");
  language.setCurrentIndex(language.findData("zh_CN"));
  Driver::retype(user.find<QWidget>("question"), "wei");
  Driver::retype(user.find<QWidget>("choice2"), "shi");
  QCOMPARE(user.lesson().text(),
           head + "question.zh_CN: wei\r\nchoice: no\r\nanswer: yes\r\nchoice.zh_CN:\r\nchoice.zh_CN: shi\r\n");
  Driver::retype(user.find<QWidget>("lessonTitle"), "ke");
  QCOMPARE(titleAsShown(user.lesson().lesson(), "zh_CN"), "ke");
  QVERIFY(!user.find<QWidget>("expectation").isVisible());
  language.setCurrentIndex(0);
  QVERIFY(user.find<QWidget>("expectation").isVisible());
  QCOMPARE(user.find<QPlainTextEdit>("question").toPlainText(), "Why?");
  Driver::retype(user.find<QWidget>("choice1"), " ");
  QVERIFY(asShown(*user.lesson().step(), "zh_CN").choices == std::vector<std::string>{"shi"});
}

}  // namespace wb::test
