#include "tests/ui/driver.h"
#include "tests/ui/suites.h"

namespace wb::test {
namespace {

/// Copies a typed file to where it may be changed.
std::string ownCopy(Driver& user, const std::string& name) {
  writeAtomically(user.folder / name, readFile(sourcePath("tests/lessons/typed/" + name), kMiB));
  return user.folder / name;
}

/// As another program would: Warpboard's own writing refuses a file that is open.
void writeOutside(const std::string& path, const std::string& text) {
  QSaveFile file(qstr(path));
  QVERIFY(file.open(QIODevice::WriteOnly) && file.write(text.c_str()) >= 0 && file.commit());
}

void typeAtEnd(Driver& user, const QString& text) {
  auto& pane = user.find<CodePane>("scenario");
  QTest::keyClick(&pane, Qt::Key_End, Qt::ControlModifier);
  QTest::keyClicks(&pane, text);
}

}  // namespace

void OpenDocuments::savesWhatWasNotEditedByteForByte() {
  Driver user;
  const std::string head = "\xEF\xBB\xBF# mine \r\nLesson :T\r\n\r\n\tstep：S\r\n\tshow: pipeline\r\n\tquestion:  ";
  const std::string tail = "\r\n# step: Parked\r\n\tnotes: a\r\n\t  b";
  writeAtomically(user.folder / "odd.lesson", head + "Why?" + tail);
  user.window.open(user.folder / "odd.lesson");
  user.command("saveDocument");
  QCOMPARE(readFile(user.folder / "odd.lesson", kMiB), head + "Why?" + tail);
  Driver::retype(user.find<QWidget>("question"), "How so?");
  user.command("saveDocument");
  QCOMPARE(readFile(user.folder / "odd.lesson", kMiB), head + "How so?" + tail);

  writeAtomically(user.folder / "odd.scenario", "\xEF\xBB\xBFkernel\u00A01ms \r\n");
  user.window.open(user.folder / "odd.scenario");
  typeAtEnd(user, "sync");
  QTest::keyClick(&user.find<QWidget>("scenario"), Qt::Key_Return);
  QVERIFY(user.window.isWindowModified());
  Driver::activate(user.window);
  QTest::keySequence(&user.window, QKeySequence::Save);
  QCOMPARE(QByteArray::fromStdString(readFile(user.folder / "odd.scenario", kMiB)),
           QByteArray("\xEF\xBB\xBFkernel\u00A01ms \r\nsync\r\n"));
  QVERIFY(!user.window.isWindowModified());
}

void OpenDocuments::keepsTheRightAnswerWhenChoicesAreEdited() {
  Driver user;
  user.window.open(ownCopy(user, "pointer.lesson"));
  Driver::retype(user.find<QWidget>("choice3"), "**x");
  QVERIFY(user.lesson().text().ends_with("choice: *x\nanswer: &x\nchoice: **x\n"));
  QTest::keySequence(&user.find<QWidget>("choice1"), QKeySequence::SelectAll);
  QTest::keyClick(&user.find<QWidget>("choice1"), Qt::Key_Delete);
  QVERIFY(user.lesson().text().ends_with("x?\nanswer: &x\nchoice: **x\n"));
  user.find<QRadioButton>("answer3").click();
  QVERIFY(user.lesson().text().ends_with("x?\nchoice: &x\nanswer: **x\n"));
}

void OpenDocuments::followsAnOutsideChange() {
  Driver user;
  const std::string path = ownCopy(user, "ok.lesson");
  const auto titled = [](const std::string& title) { return "lesson: " + title + "\nstep: S\nshow: graphs\n"; };
  user.window.open(path);
  for (const char* title : {"Second", "Third"}) {
    writeOutside(path, titled(title));
    QTRY_COMPARE(user.find<QLineEdit>("lessonTitle").text(), title);
  }
  QCOMPARE(user.run().experiment, "graphs");
  writeOutside(path, "lesson: Half\nqestion");
  QTRY_VERIFY(user.notice().contains("Line 2"));
  QCOMPARE(user.lesson().lesson().title, "Third");

  Driver::retype(user.find<QWidget>("lessonTitle"), "Mine");
  user.answer(QMessageBox::No);
  writeOutside(path, titled("Theirs"));
  QTRY_COMPARE(user.answered, 1);
  QCOMPARE(user.lesson().lesson().title, "Mine");
  user.answer(QMessageBox::Cancel);
  user.command("saveDocument");
  QCOMPARE(readFile(path, kMiB), titled("Theirs"));
  user.answer(QMessageBox::Yes);
  writeOutside(path, titled("Last"));
  QTRY_COMPARE(user.lesson().lesson().title, "Last");

  QFile::remove(qstr(path));
  QTRY_VERIFY2(user.window.isWindowModified(), "the window now holds the only copy");
}

void OpenDocuments::keepsThreeScenariosApart() {
  Driver user;
  ScenarioDocuments& scenarios = user.window.scenarios();
  user.click("sandbox");
  Driver::retype(user.find<QWidget>("scenario"), "kernel 7ms");
  user.window.open(ownCopy(user, "duplex.scenario"));
  typeAtEnd(user, "# file");
  user.window.open(ownCopy(user, "ok.lesson"));
  user.find<QListWidget>("steps").setCurrentRow(1);
  typeAtEnd(user, " unfinished");
  user.command("saveDocument");
  QVERIFY(qstr(readFile(user.folder / "ok.lesson", kMiB)).contains("  | kernel 2ms unfinished\nquestion:"));
  QTRY_VERIFY(user.find<QListWidget>("steps").item(1)->text().startsWith("⚠"));
  QCOMPARE(scenarios.draft().text(), "kernel 7ms");
  QVERIFY(scenarios.file().text().ends_with("on b\n# file"));

  user.find<QTabBar>("scenarios").setCurrentIndex(0);
  QVERIFY(user.headline().startsWith("Predicted: 7"));
  user.answer(QMessageBox::Cancel);
  emit user.find<QComboBox>("examples").activated(1);
  QCOMPARE(user.find<CodePane>("scenario").contents(), "kernel 7ms");
  user.answer(QMessageBox::Cancel);
  user.window.open(sourcePath("resources/scenarios/queues.scenario"));
  QVERIFY(scenarios.file().text().ends_with("# file"));
  user.answer(QMessageBox::Cancel);
  QVERIFY(!user.window.close());
  QCOMPARE(user.answered, 3);

  user.chooseFile(user.folder / "ok.lesson");
  user.answer(QMessageBox::Yes);
  user.command("saveDocument");
  QVERIFY2(user.notice().contains("would overwrite"), "one document is not saved over another");
  user.window.open(ownCopy(user, "gbk.scenario"));
  QVERIFY(user.notice().contains("not UTF-8"));
}

void OpenDocuments::recoversAfterACrash() {
  const TemporaryFolder folder;
  const QDir copies(RecoveryCopy::folder(), "*.lesson *.sandbox *.scenario");
  {
    Driver user;
    writeAtomically(folder / "mine.scenario", "kernel 1ms");
    user.window.open(folder / "mine.scenario");
    typeAtEnd(user, " # file");
    user.click("graphs");
    user.click("sandbox");
    Driver::retype(user.find<QWidget>("scenario"), "kernel 7ms");
    user.command("addStep");
    QTRY_COMPARE(QDir(copies.path(), copies.nameFilters().join(' ')).count(), 3);
    Driver second(GpuKind::None, true);
    QVERIFY2(!second.window.isWindowModified(), "a living window's edits are its own");
  }
  {
    Driver user(GpuKind::None, true);
    QVERIFY(user.notice().contains("mine.scenario"));
    QCOMPARE(user.lesson().step()->subject.scenario, "kernel 7ms");
    QCOMPARE(user.window.scenarios().draft().text(), "kernel 7ms");
    user.window.open(folder / "mine.scenario");
    user.command("saveDocument");
    QCOMPARE(readFile(folder / "mine.scenario", kMiB), "kernel 1ms # file");
    user.answer(QMessageBox::Discard, 2);
    QVERIFY(user.window.close());
  }
  const Driver user(GpuKind::None, true);
  QVERIFY(!user.window.isWindowModified());
}

void OpenDocuments::bringsAlongTheDraftOfAnOlderVersion() {
  QSettings().setValue("sandbox", "kernel 3ms # 旧");
  for (int start = 0; start < 2; ++start) {
    Driver user(GpuKind::None, true);
    QVERIFY(!QSettings().contains("sandbox"));
    user.click("sandbox");
    QCOMPARE(user.find<CodePane>("scenario").contents(), "kernel 3ms # 旧");
  }
}

}  // namespace wb::test
