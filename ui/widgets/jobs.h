#pragma once

#include <QObject>

#include "gpu/engine/jobs.h"

class QWidget;

namespace wb {

/// A job queue that the window's thread owns.
class Jobs : private QObject, public JobQueue {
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
