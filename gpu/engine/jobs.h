#pragma once

#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>

#include "gpu/base/monitor.h"

namespace wb {

using Task = std::function<void()>;

/// Work that takes a while. Only `work` runs on the queue's thread; the rest runs on its owner's.
struct Job {
  /// Hands a task to the owner's thread. It is dropped if the job has been cancelled by then.
  using Deliver = std::function<void(Task)>;

  std::function<void(const Monitor&, const Deliver&)> work;
  std::function<void(double fraction)> onProgress{};
  /// Always called, once `work` has returned or can no longer start, with what it threw or null.
  std::function<void(const std::exception_ptr&, bool cancelled)> onEnd{};
};

/// A thread that does one job at a time. A newer job cancels the one before. Use it from one thread, its owner's.
class JobQueue {
 public:
  /// `post` may be called from any thread, and must run its task later on the owner's, unless the queue is gone.
  explicit JobQueue(std::function<void(Task)> post) : post_(std::move(post)) {}
  /// Cancels, and waits for the work to return.
  ~JobQueue();

  void start(Job job);
  void cancel();
  /// From start() until that job is cancelled or its end is reported.
  [[nodiscard]] bool busy() const { return latest_ != nullptr; }

 private:
  struct Entry;
  void serve();
  void reportEnd(const std::shared_ptr<Entry>& entry, const std::exception_ptr& failure);

  std::function<void(Task)> post_;
  std::shared_ptr<Entry> latest_;
  std::mutex mutex_;  ///< Guards the two below.
  std::shared_ptr<Entry> waiting_;
  bool quitting_ = false;
  std::condition_variable wake_;
  std::thread thread_{[this] { serve(); }};
};

}  // namespace wb
