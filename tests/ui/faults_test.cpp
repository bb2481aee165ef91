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
    QTRY_VERIFY(user.find<QProgressBar>("progress").value() > 0 && readFile(user.script.path(), kKiB).empty());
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

}  // namespace wb::test
