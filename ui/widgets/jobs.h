#pragma once

#include <QObject>
#include <deque>
#include <mutex>

#include "gpu/engine/jobs.h"

class QWidget;

namespace wb {

/// Runs tasks from any thread in its own, in order. The lock is its own rather than that of Qt's event queue, which
/// ThreadSanitizer cannot see.
class TaskInbox : public QObject {
 public:
  void post(Task task);

 protected:
  void customEvent(QEvent* event) override;

 private:
  std::mutex mutex_;
  std::deque<Task> tasks_;
};

/// A job queue that the window's thread owns.
class Jobs : private TaskInbox, public JobQueue {
 public:
  Jobs();

  /// Starts a job and returns when it has ended, while the window stays alive but takes no input. A job that lasts
  /// gets a progress dialog with Cancel. Throws what the job throws.
  void runWithProgress(QWidget* parent, const QString& label, const std::function<void(const Monitor&)>& work);
  /// Whether any runWithProgress() is waiting. A question asked meanwhile would be stuck behind its dialog.
  static bool anyWaiting();
};

/// The same, on a queue of its own.
inline void runWithProgress(QWidget* parent, const QString& label, const std::function<void(const Monitor&)>& work) {
  Jobs().runWithProgress(parent, label, work);
}

}  // namespace wb
