#include "gpu/engine/jobs.h"

#include <utility>

namespace wb {

struct JobQueue::Entry : std::enable_shared_from_this<Entry> {
  Entry(Job started, const std::function<void(Task)>& posting) : job(std::move(started)), post(posting) {}

  void deliver(Task task) {
    post([entry = shared_from_this(), task = std::move(task)] {
      if (!entry->monitor.cancelled()) task();
    });
  }

  Job job;
  const std::function<void(Task)>& post;
  Monitor monitor{[this](double fraction) {
    if (job.onProgress) deliver([this, fraction] { job.onProgress(fraction); });
  }};
};

JobQueue::~JobQueue() {
  cancel();
  {
    const std::scoped_lock lock(mutex_);
    quitting_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void JobQueue::start(Job job) {
  cancel();
  latest_ = std::make_shared<Entry>(std::move(job), post_);
  const std::scoped_lock lock(mutex_);
  if (const auto replaced = std::exchange(waiting_, latest_)) reportEnd(replaced, std::make_exception_ptr(Cancelled()));
  wake_.notify_one();
}

void JobQueue::cancel() {
  if (const auto entry = std::exchange(latest_, nullptr)) entry->monitor.cancel();
}

void JobQueue::reportEnd(const std::shared_ptr<Entry>& entry, const std::exception_ptr& failure) {
  post_([this, entry, failure] {
    if (latest_ == entry) latest_.reset();
    if (entry->job.onEnd) entry->job.onEnd(failure, entry->monitor.cancelled());
  });
}

void JobQueue::serve() {
  for (;;) {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return quitting_ || waiting_; });
    if (quitting_) return;
    const std::shared_ptr<Entry> entry = std::exchange(waiting_, nullptr);
    lock.unlock();
    std::exception_ptr failure;
    try {
      entry->monitor.throwIfCancelled();
      entry->job.work(entry->monitor, [&](Task task) { entry->deliver(std::move(task)); });
    } catch (...) {
      failure = std::current_exception();
    }
    reportEnd(entry, failure);
  }
}

}  // namespace wb
