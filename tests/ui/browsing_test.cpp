#include "tests/ui/driver.h"
#include "tests/ui/suites.h"

namespace wb::test {

void Browsing::opensOnAFinishedPicture() {
  Driver user;
  QVERIFY(user.headline().startsWith("4 chunks finish"));
  QCOMPARE(user.origin(), Origin::Recorded);
  QCOMPARE(user.notice(), "");
  user.press("runButton");
  QTRY_VERIFY(user.notice().contains("sees no GPU"));
}

void Browsing::showsEveryPictureOfEveryExperiment() {
  Driver user;
  auto& tabs = user.find<QTabBar>("pictures");
  for (const Experiment& experiment : catalogue()) {
    user.click(experiment.id);
    QCOMPARE(user.run().experiment, experiment.id);
    for (int i = 0; i < tabs.count(); ++i) {
      tabs.setCurrentIndex(i);
      QCOMPARE(user.figure().scene().picture, static_cast<size_t>(i));
    }
  }
}

void Browsing::controlsSnapToRecordings() {
  Driver user;
  QTest::keyClick(&user.find<QSlider>("chunks"), Qt::Key_Right);
  QVERIFY(user.headline().startsWith("8 chunks"));
  auto* exact = user.find<QSlider>("chunks").parentWidget()->findChild<QSpinBox*>();
  Driver::retype(*exact, "30\n");
  QCOMPARE(exact->value(), 32);
  QCOMPARE(user.run().setting("chunks"), "32");
  QTest::keyClick(&user.find<QComboBox>("order"), Qt::Key_Down);
  QCOMPARE(user.run().setting("order"), "stage");
}

void Browsing::followsATypedExpression() {
  Driver user;
  user.click("bank-conflicts");
  Driver::retype(user.find<QLineEdit>("index"), "lane * 16");
  QCOMPARE(user.headline(), "Predicted passes: 16. This pattern has not been measured");
  QCOMPARE(user.origin(), Origin::Predicted);
  QTest::keyClicks(&user.find<QLineEdit>("index"), "/0");
  QVERIFY(user.find<QLabel>("verdict").text().contains("lane * 16▸/0\nColumn 10: division by zero"));
  Driver::retype(user.find<QLineEdit>("index"), "lane * 32");
  QCOMPARE(user.origin(), Origin::Recorded);
  QVERIFY(!user.find<QLabel>("verdict").isVisible());
  QTest::mouseClick(&user.figure(), Qt::LeftButton);
  QCOMPARE(user.figure().scene().stage, 1);
}

void Browsing::pinsABaselineAndSweeps() {
  Driver user;
  user.press("pinButton");
  QTest::keyClick(&user.find<QSlider>("chunks"), Qt::Key_End);
  const auto entries = std::get<Timeline>(user.session().exhibit()->presentation.pictures[0].rows[0].panels[0]).entries;
  QCOMPARE(entries.size(), 3U);
  QCOMPARE(static_cast<const ExperimentResult*>(entries[0].result)->setting("chunks"), "4");
  user.press("sweep-chunks");
  QCOMPARE(user.result().as<SweepResult>()->curves.at("chunked").size(), 8U);
}

void Browsing::switchesLanguageAndTheme() {
  Driver user;
  user.command("dark");
  QVERIFY(qGray(user.figure().grab().toImage().pixel(2, 2)) < 40);
  user.command("zh_CN");
  QTRY_VERIFY(user.headline().contains("理想"));
  QCOMPARE(user.find<QAction>("run").text(), "运行");
  user.command("en");
  QTRY_VERIFY(user.headline().contains("ideal"));
}

void Browsing::namesEveryControlForScreenReaders() {
  QStringList lacking;
  int controls = 0;
  const auto check = [&](const QWidget& owner) {
    QCoreApplication::processEvents();
    for (QWidget* widget : owner.findChildren<QWidget*>()) {
      const bool control = qobject_cast<QAbstractButton*>(widget) != nullptr ||
                           qobject_cast<QComboBox*>(widget) != nullptr || widget->focusPolicy() == Qt::StrongFocus ||
                           widget->focusPolicy() == Qt::WheelFocus;
      if (!widget->isVisible() || !control || widget->focusProxy() != nullptr) continue;
      ++controls;
      const QString which = widget->metaObject()->className() + (" " + widget->objectName());
      if (widget->accessibleName().isEmpty() &&
          QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
        lacking << "a name: " + which;
      if ((widget->focusPolicy() & Qt::TabFocus) == 0 && qobject_cast<QTabBar*>(widget->parent()) == nullptr)
        lacking << "keyboard focus: " + which;
    }
  };
  Driver user;
  for (const char* subject : {"memory-access", "sandbox"}) {
    user.click(subject);
    check(user.window);
  }
  for (const Experiment& experiment : catalogue()) {
    user.click(experiment.id);
    check(user.window);
  }
  user.click("sandbox");
  for (const char* command : {"export", "remote", "trace", "keys", "about"}) {
    const int before = controls;
    user.whenAsked<QDialog>([&](QDialog& dialog) {
      check(dialog);
      dialog.reject();
    });
    user.command(command);
    QVERIFY2(controls > before, command);
  }
  QVERIFY2(lacking.isEmpty(), qPrintable(lacking.join("; ")));
}

void LiveGpu::runsEveryExperimentLive() {
  Driver user(GpuKind::Real);
  if (!user.session().live()) QSKIP("no GPU");
  const QString shots = qEnvironmentVariable("WARPBOARD_SCREENSHOTS");
  for (const Experiment& experiment : catalogue()) {
    user.click(experiment.id);
    QVERIFY2(Driver::waitFor([&] { return user.settledLive(); }),
             qPrintable(qstr(experiment.id) + ": " + user.notice()));
    QCOMPARE(user.run().experiment, experiment.id);
    QVERIFY2(user.session().exhibit()->presentation.effectSeen, qPrintable(user.headline()));
    if (!shots.isEmpty()) user.window.grab().save(shots + "/" + qstr(experiment.id) + ".png");
  }
  user.click("coalescing");
  Driver::retype(user.find<QLineEdit>("index"), "lane * 5 + 3");
  QVERIFY(Driver::waitFor([&] { return user.settledLive(); }));
  QCOMPARE(user.run().setting("index"), "lane*5+3");
  user.click("sandbox");
  user.press("runButton");
  QVERIFY(Driver::waitFor([&] { return user.settledLive(); }));
  QVERIFY(user.headline().startsWith("Measured"));
  if (!shots.isEmpty()) user.window.grab().save(shots + "/sandbox.png");
}

}  // namespace wb::test
