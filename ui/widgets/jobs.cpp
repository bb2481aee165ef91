#include "ui/widgets/jobs.h"

#include <QtWidgets>

#include "ui/figure/language.h"
#include "ui/widgets/dialogs.h"

namespace wb {
namespace {
int waitingJobs = 0;
}

void TaskInbox::post(Task task) {
  const std::lock_guard lock(mutex_);
  tasks_.push_back(std::move(task));
  QCoreApplication::postEvent(this, new QEvent(QEvent::User));
}

void TaskInbox::customEvent(QEvent* /*event*/) {
  std::unique_lock lock(mutex_);
  const Task task = std::move(tasks_.front());
  tasks_.pop_front();
  lock.unlock();
  task();
}

bool Jobs::anyWaiting() { return waitingJobs > 0; }

Jobs::Jobs() : JobQueue([this](Task task) { post(std::move(task)); }) {}

void Jobs::runWithProgress(QWidget* parent, const QString& label, const std::function<void(const Monitor&)>& work) {
  constexpr int steps = 1000;
  QProgressDialog dialog({}, qsay("Cancel"), 0, steps + 1, parent);
  dialog.setLabel(plainLabel(label));
  dialog.setWindowModality(Qt::ApplicationModal);
  dialog.reset();  // Stops its own timer for showing itself.
  bool ended = false;
  std::exception_ptr failure;
  start(
      {.work = [&](const Monitor& monitor, const Job::Deliver& /*deliver*/) { work(monitor); },
       // Not the dialog's setValue(), which would run the event loop from inside this one.
       .onProgress = [&](double done) { dialog.findChild<QProgressBar*>()->setValue(static_cast<int>(steps * done)); },
       .onEnd =
           [&](const std::exception_ptr& thrown, bool /*cancelled*/) {
             failure = thrown;
             ended = true;
           }});
  // Clicks wait during a short job, and go to the dialog during a long one.
  QTimer::singleShot(300, &dialog, &QWidget::show);
  connect(&dialog, &QProgressDialog::canceled, &dialog, [this] { cancel(); });
  const QScopedValueRollback waiting(waitingJobs, waitingJobs + 1);
  while (!ended) {
    QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents |
                                    (dialog.isVisible() ? QEventLoop::AllEvents : QEventLoop::ExcludeUserInputEvents));
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace wb
