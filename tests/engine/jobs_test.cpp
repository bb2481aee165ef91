#include "gpu/engine/jobs.h"

#include <deque>
#include <semaphore>

#include "tests/support/testing.h"

namespace wb::test {
namespace {

/// A queue whose owner is the test's thread.
class JobsTest : public ::testing::Test {
 protected:
  void runUntil(const std::function<bool()>& done) {
    while (!done()) {
      std::unique_lock lock(mutex);
      posted.wait(lock, [&] { return !tasks.empty(); });
      const Task task = std::move(tasks.front());
      tasks.pop_front();
      lock.unlock();
      task();
    }
  }

  /// Delivers its name, and logs its end.
  Job named(const std::string& name, const std::function<void(const Monitor&)>& first = {}) {
    return {.work =
                [=, this](const Monitor& monitor, const Job::Deliver& deliver) {
                  if (first) first(monitor);
                  deliver([=, this] { log.push_back(name); });
                },
            .onProgress = [this](double fraction) { log.push_back(fmt::format("{}", fraction)); },
            .onEnd =
                [=, this](const std::exception_ptr& failure, bool cancelled) {
                  log.push_back(name + (cancelled ? " cancelled" : failure ? " failed" : " ended"));
                }};
  }

  std::vector<std::string> log;
  std::mutex mutex;
  std::condition_variable posted;
  std::deque<Task> tasks;
  JobQueue queue{[this](Task task) {
    const std::scoped_lock lock(mutex);
    tasks.push_back(std::move(task));
    posted.notify_one();
  }};
};

TEST_F(JobsTest, ReportProgressResultsAndFailuresInOrder) {
  queue.start(named("a", [](const Monitor& monitor) { monitor.advance(0.5); }));
  runUntil([&] { return !queue.busy(); });
  queue.start(named("b", [](const Monitor& /*monitor*/) { throw RunError("no"); }));
  runUntil([&] { return !queue.busy(); });
  EXPECT_THAT(log, ElementsAre("0.5", "a", "a ended", "b failed"));
}

TEST_F(JobsTest, ThatWereReplacedDeliverNothingButStillEnd) {
  std::binary_semaphore started(0);
  std::binary_semaphore mayFinish(0);
  queue.start(named("running", [&](const Monitor& /*monitor*/) {
    started.release();
    mayFinish.acquire();
  }));
  started.acquire();
  queue.start(named("waiting"));
  queue.start(named("newest"));
  mayFinish.release();
  runUntil([&] { return !queue.busy(); });
  EXPECT_THAT(log, ElementsAre("waiting cancelled", "running cancelled", "newest", "newest ended"));
}

}  // namespace
}  // namespace wb::test
