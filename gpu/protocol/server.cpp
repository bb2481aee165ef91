#include "gpu/protocol/server.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "gpu/base/text.h"
#include "gpu/formats/result_codec.h"
#include "gpu/platform/process.h"

namespace wb {
namespace {

class Server {
 public:
  explicit Server(Service& service) : service_(service) {}

  /// The main thread, which stays free to hear a cancel.
  void listen() {
    std::string received;
    while (ServedStreams::receive(received)) {
      while (std::optional<Message> message = takeMessage(received)) {
        const std::scoped_lock lock(jobMutex_);
        if (message->type == MessageType::Cancel) {
          if (latest_) latest_->cancel();
          send({MessageType::CancelHeard});
        }
        if (message->type != MessageType::Run) continue;
        latest_ = std::make_shared<Monitor>(
            [this](double fraction) { send({MessageType::Progress, fmt::format("{:.0f}", 1000 * fraction)}); });
        jobs_.push_back({std::move(message->payload), latest_});
        changed_.notify_all();
      }
    }
  }

  /// Gives a running job a moment to end its child processes and remove its files.
  void windDown() {
    std::unique_lock lock(jobMutex_);
    jobs_.clear();
    if (!latest_) return;
    latest_->cancel();
    changed_.wait_for(lock, std::chrono::milliseconds(300), [&] { return !busy_; });
  }

  [[noreturn]] void work() {
    send({MessageType::Greeting, encode(service_.greet())});
    service_.prepare();
    for (;;) {
      const Job job = nextJob();
      const Message answer = answerTo(job);
      send(answer);
      if (answer.type == MessageType::Fatal) std::_Exit(1);
    }
  }

  /// Tells a long run from a frozen process or a dead link.
  [[noreturn]] void beat() {
    for (;;) {
      std::this_thread::sleep_for(std::chrono::seconds(1));
      if (busy_) send({MessageType::Heartbeat});
    }
  }

 private:
  struct Job {
    std::string request;
    std::shared_ptr<Monitor> monitor;
  };

  Job nextJob() {
    std::unique_lock lock(jobMutex_);
    busy_ = false;
    changed_.notify_all();
    changed_.wait(lock, [&] { return !jobs_.empty(); });
    busy_ = true;
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    return job;
  }

  Message answerTo(const Job& job) try {
    const FirstPass sendFirstPass = [this](const Result& first) {
      send({MessageType::FirstPass, encodeResult(first)});
    };
    return {MessageType::Result,
            encodeResult(service_.answer(decodeRequest(job.request), *job.monitor, sendFirstPass))};
  } catch (const Cancelled&) {
    return {MessageType::Cancelled};
  } catch (const InputError& error) {
    return {MessageType::BadInput, error.what()};
  } catch (const FatalError& error) {
    return {MessageType::Fatal, error.what()};
  } catch (const std::exception& error) {
    return {MessageType::Failure, error.what()};
  }

  void send(const Message& message) {
    const std::scoped_lock lock(sendMutex_);
    static_cast<void>(streams_.send(framed(message)));  // If the link is gone, listen() finds its input at an end.
  }

  Service& service_;
  ServedStreams streams_;
  std::mutex sendMutex_, jobMutex_;
  std::condition_variable changed_;
  std::deque<Job> jobs_;
  std::shared_ptr<Monitor> latest_;
  std::atomic<bool> busy_ = true;
};

}  // namespace

void serve(Service& service) {
  Server server(service);
  std::thread([&] { server.work(); }).detach();
  std::thread([&] { server.beat(); }).detach();
  try {
    server.listen();
  } catch (const RunError&) {
    std::fputs("warpboard-runner serve is started by Warpboard; it is not for typing into.\n", stderr);
    std::_Exit(2);
  }
  server.windDown();
  // No destructors: the worker may be inside a kernel that never returns.
  std::_Exit(0);
}

}  // namespace wb
