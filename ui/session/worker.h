#pragma once

#include <QObject>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "gpu/base/monitor.h"

namespace wb {

/// A thread that does one job at a time. A newer job cancels the one before, whose results are then dropped.
class Worker : public QObject {
  Q_OBJECT

 public:
  /// Runs its argument on the window's thread, unless the job has been replaced or cancelled by then.
  using Deliver = std::function<void(std::function<void()>)>;
  using Job = std::function<void(const Monitor&, const Deliver&)>;

  Worker() = default;
  ~Worker() override;

  void start(Job job);
  void cancel();
  [[nodiscard]] bool busy() const { return current_ != nullptr; }

 signals:
  void progressed(double fraction);
  void failed(const QString& message);
  void busyChanged();

 private:
  void serve();

  std::shared_ptr<Monitor> current_;  ///< Of the latest job; touched only on the window's thread.
  std::mutex mutex_;
  std::condition_variable wake_;
  std::function<void()> pending_;
  bool quitting_ = false;
  std::thread thread_{[this] { serve(); }};
};

}  // namespace wb
