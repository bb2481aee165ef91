#pragma once

#include <QtTest>
#include <QtWidgets>

#include "tests/support/support.h"
#include "ui/figure/figure_view.h"
#include "ui/figure/language.h"
#include "ui/lecture/presenter.h"
#include "ui/widgets/code_pane.h"
#include "ui/window/main_window.h"

namespace wb::test {

/// Runs Qt without a display and with settings of its own, unless the caller has chosen a platform.
class Sandboxed {
 public:
  Sandboxed() {
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
      qputenv(variable, home_.path().c_str());
    QCoreApplication::setOrganizationName("warpboard");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  }

 private:
  TemporaryFolder home_;
};

enum class GpuKind : std::uint8_t { None, Replay, Real };

/// The real window, worked as a user would work it.
class Driver {
 public:
  explicit Driver(GpuKind gpu = GpuKind::None, bool keepSettings = false)
      : fresh_(!keepSettings && forgetEarlierWindows()) {
    if (gpu == GpuKind::None) script.next("no-gpu");
    qputenv("WARPBOARD_RUNNER", gpu == GpuKind::Real ? "" : installedPath("bin/replay-runner").c_str());
    qputenv(ReplayScript::kVariable, script.path().c_str());
    window.show();
    activate(window);
    waitFor([&] { return session().gpu().ready() ? settledLive() : !session().gpu().problem().isEmpty(); });
  }

  static void activate(QWidget& top) {
    top.activateWindow();
    waitFor([&] { return QApplication::activeWindow() == &top; });
  }

  /// Polls more finely than QTest::qWaitFor, for the benchmarks' sake.
  static bool waitFor(const std::function<bool()>& condition) {
    for (const QDeadlineTimer deadline(20'000); !condition(); QThread::usleep(200)) {
      if (deadline.hasExpired()) return false;
      QCoreApplication::processEvents();
      QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    return true;
  }

  Session& session() { return window.session(); }
  LessonDocument& lesson() { return window.lessonDocument(); }
  const Result& result() { return session().exhibit()->presentation.result(); }
  Origin origin() { return result().provenance().origin; }
  const TimedResult& timed() { return *result().as<TimedResult>(); }
  /// The result on show, which must be of an experiment.
  const ExperimentResult& run() { return *result().as<ExperimentResult>(); }
  bool settledLive() {
    const auto* experiment = result().as<ExperimentResult>();
    return origin() == Origin::Live && (experiment == nullptr || !experiment->preliminary) && !session().busy();
  }
  QString headline() { return qstr(figure().scene().exhibit->presentation.headline); }
  FigureView& figure() { return *window.centralWidget()->findChild<FigureView*>(); }
  Presenter* presenter() { return window.findChild<Presenter*>(); }
  QString notice() { return find<QLabel>("notice").isVisible() ? find<QLabel>("notice").text() : QString(); }

  template <typename Widget>
  Widget& find(const QString& name) {
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    auto* found = window.findChild<Widget*>(name);
    if (found == nullptr) qFatal("there is no %s", qPrintable(name));
    return *found;
  }
  void command(const char* name) { find<QAction>(name).trigger(); }
  void press(const QString& button) { QTest::mouseClick(&find<QAbstractButton>(button), Qt::LeftButton); }

  /// Clicks an experiment, a lesson or "sandbox" in the list.
  void click(const std::string& id) {
    auto& tree = find<QTreeWidget>("catalogue");
    for (QTreeWidgetItemIterator item(&tree); *item != nullptr; ++item) {
      if ((*item)->data(0, Qt::UserRole).toString() != qstr(id)) continue;
      tree.scrollToItem(*item);
      QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, tree.visualItemRect(*item).center());
    }
  }
  static void retype(QWidget& field, const QString& text) {
    field.setFocus();
    QTest::keySequence(&field, QKeySequence::SelectAll);
    for (const QChar c : text)
      c == '\n' ? QTest::keyClick(&field, Qt::Key_Return) : QTest::keyClick(&field, c.toLatin1());
  }

  /// Runs `answer` in the next modal dialog of that type.
  template <typename Dialog>
  void whenAsked(const std::function<void(Dialog&)>& answer) {
    auto* timer = new QTimer(&window);
    QObject::connect(timer, &QTimer::timeout, [timer, answer] {
      auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget());
      if (dialog == nullptr) return;
      timer->stop();
      answer(*dialog);
    });
    timer->start(5);
  }
  void chooseFile(const std::string& path) {
    whenAsked<QFileDialog>([path](QFileDialog& dialog) {
      dialog.findChild<QLineEdit*>("fileNameEdit")->setText(qstr(path));
      static_cast<QDialog&>(dialog).accept();
    });
  }

  /// Presses a button of the next message boxes.
  void answer(QMessageBox::StandardButton button, int times = 1) {
    whenAsked<QMessageBox>([=, this](QMessageBox& box) {
      ++answered;
      box.button(button)->click();
      if (times > 1) answer(button, times - 1);
    });
  }

 private:
  static bool forgetEarlierWindows() {
    QSettings().clear();
    return QDir(RecoveryCopy::folder()).removeRecursively();
  }
  [[maybe_unused]] bool fresh_;  ///< Before the window, which reads what earlier ones left.

 public:
  int answered = 0;
  ReplayScript script;
  TemporaryFolder folder;
  MainWindow window;
};

}  // namespace wb::test
