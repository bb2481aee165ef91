#include "tests/ui/driver.h"
#include "tests/ui/suites.h"

namespace wb::test {
namespace {

std::vector<int> childProcesses() {
  std::vector<int> children;
  for (const QString& entry : QDir("/proc").entryList({"[0-9]*"})) {
    QFile status("/proc/" + entry + "/status");
    const bool ours =
        status.open(QIODevice::ReadOnly) &&
        status.readAll().contains(QString("PPid:\t%1\n").arg(QCoreApplication::applicationPid()).toUtf8());
    if (ours && processExists(entry.toInt())) children.push_back(entry.toInt());
  }
  return children;
}

}  // namespace

void Faults::survivesEveryRunnerFault() {
  Driver user(GpuKind::Replay);
  for (const auto& [fault, message] : {std::pair{"die", "runner died"},
                                       {"garbage", "not Warpboard's protocol"},
                                       {"fail", "out of memory"},
                                       {"fatal", "illegal memory access"},
                                       {"hang", "stopped answering"}}) {
    user.script.next(fault);
    user.press("runButton");
    QTRY_VERIFY_WITH_TIMEOUT(user.notice().contains(message), 30'000);
    QVERIFY(user.headline().startsWith("4 chunks"));
    const ResultPtr before = user.session().result();
    user.press("runButton");
    QTRY_VERIFY(user.session().result() != before && user.settledLive());
  }
}

void Faults::cancelsARun() {
  Driver user(GpuKind::Replay);
  for (const char* fault : {"slow", "stuck"}) {
    user.script.next(fault);
    user.press("runButton");
    QTRY_VERIFY(user.window.findChild<QProgressBar*>()->value() > 0 && readFile(user.script.path(), kKiB).empty());
    user.press("cancelButton");
    QVERIFY(!user.session().busy());
    user.press("runButton");
    QTRY_VERIFY(user.settledLive());
    QCOMPARE(user.notice(), "");
  }
}

void Faults::goesOnFromRecordingsWhenTheGpuIsGone() {
  Driver user(GpuKind::Replay);
  user.script.next("vanish");
  user.press("runButton");
  QTRY_VERIFY(user.notice().contains("goes on from recordings"));
  user.click("graphs");
  QCOMPARE(user.origin(), Origin::Recorded);
  user.script.next("");
  user.press("runButton");
  QTRY_VERIFY(user.settledLive());
}

void Faults::leavesNoProcessBehind() {
  {
    Driver user(GpuKind::Replay);
    user.script.next("stuck");
    user.press("runButton");
    QTRY_VERIFY(readFile(user.script.path(), kKiB).empty());
    QCOMPARE(childProcesses().size(), 1U);
  }
  QTRY_VERIFY(childProcesses().empty());
}

void Monkey::survivesAThousandRandomActions() {
  Driver user(GpuKind::Replay);
  std::mt19937 random(2027);
  const auto below = [&](auto count) { return static_cast<int>(random() % static_cast<unsigned>(count)); };
  const auto anyOf = [&](const auto& options) { return options[below(options.size())]; };
  const std::array commands{"run",          "cancel",   "pin",         "engines",     "arrows",
                            "criticalPath", "callouts", "nextPicture", "nextPicture", "play",
                            "fit",          "recorded", "addStep",     "undo",        "stepUp"};
  const std::array keys{Qt::Key_Left,  Qt::Key_Right,        Qt::Key_Up, Qt::Key_Down,  Qt::Key_Plus,
                        Qt::Key_Minus, Qt::Key_BracketRight, Qt::Key_M,  Qt::Key_Space, Qt::Key_End,
                        Qt::Key_7,     Qt::Key_Backspace};
  for (int action = 0; action < 1000; ++action) {
    FigureView& figure = user.figure();
    const QPoint point(below(figure.width()), below(figure.height()));
    const int kind = below(20);
    if (kind < 3) {
      user.click(below(8) == 0 ? "sandbox" : anyOf(catalogue()).id);
    } else if (kind < 8) {
      user.command(anyOf(commands));
    } else if (kind < 11) {
      QTest::mousePress(&figure, Qt::LeftButton, below(2) == 0 ? Qt::ShiftModifier : Qt::NoModifier, point);
      if (below(2) == 0) QTest::mouseMove(&figure, point + QPoint(below(200) - 100, below(60) - 30));
      QTest::mouseRelease(&figure, Qt::LeftButton, {}, point);
    } else if (kind < 14) {
      QTest::keyClick(&figure, anyOf(keys));
    } else if (kind < 18) {
      QList<QWidget*> controls =
          user.window.findChild<QScrollArea*>()->widget()->findChildren<QWidget*>(QRegularExpression("^[a-pr-z]"));
      if (!controls.isEmpty()) QTest::keyClick(anyOf(controls), anyOf(keys));
    } else if (kind == 18) {
      user.window.findChild<QTabWidget*>()->setCurrentIndex(below(4));
    } else if (user.session().live() && below(3) == 0) {
      user.script.next(anyOf(std::array{"slow", "die", "fail"}));
    } else {
      user.window.resize(700 + below(700), 450 + below(400));
    }
    QTest::qWait(below(3));
    QVERIFY(figure.scene().exhibit == user.session().exhibit());
  }
  user.script.next("");
  user.click("device");
  user.command("run");
  QTRY_VERIFY_WITH_TIMEOUT(user.settledLive(), 20'000);
}

}  // namespace wb::test
