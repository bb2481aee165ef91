#pragma once

#include "gpu/base/monitor.h"
#include "gpu/platform/process.h"
#include "gpu/runner/protocol.h"

namespace wb {

/// Where experiments run live.
struct RunnerAddress {
  std::string sshDestination{};                    ///< Empty for this machine.
  std::string remoteProgram = "warpboard-runner";  ///< On the remote PATH, or a path there.
  int gpu = 0;

  /// Throws InputError for a destination or program that ssh or the remote shell could take for something else.
  [[nodiscard]] Command command(bool warm) const;
  bool operator==(const RunnerAddress&) const = default;
};

/// Starts a runner, keeps it for the next run, and replaces it when it dies. Calls block; use it from one thread.
class RunnerClient {
 public:
  using FirstPass = std::function<void(Result)>;

  explicit RunnerClient(Command command, std::chrono::milliseconds silenceLimit = std::chrono::seconds(15))
      : command_(std::move(command)), silenceLimit_(silenceLimit) {}

  /// Starts the runner if need be. Throws RunError, with the reason, unless it has a GPU.
  const Greeting& connect(const Monitor& monitor);
  /// Throws InputError, RunError or Cancelled.
  Result run(const Request& request, const Monitor& monitor, const FirstPass& onFirstPass = {});
  /// 0 when none is running.
  [[nodiscard]] int processId() const { return process_ ? process_->id() : 0; }

 private:
  /// Waits a few milliseconds at most. Ends the runner and throws when it is dead, silent or talking nonsense.
  std::optional<Message> poll();
  void abandonRun();
  [[noreturn]] void fail(const std::string& message);
  [[noreturn]] void failAsEnded();

  Command command_;
  std::chrono::milliseconds silenceLimit_;
  std::unique_ptr<ChildProcess> process_;
  std::optional<Greeting> greeting_;
  std::string received_;
  std::chrono::steady_clock::time_point lastHeard_;
};

}  // namespace wb
