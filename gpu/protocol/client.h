#pragma once

#include "gpu/base/monitor.h"
#include "gpu/platform/process.h"
#include "gpu/protocol/protocol.h"

namespace wb {

/// A warm runner pays CUDA's one-time costs before its first request.
enum class RunnerStart : std::uint8_t { Cold, Warm };

/// Where experiments run live.
struct RunnerAddress {
  std::string sshDestination{};                    ///< Empty for this machine.
  std::string remoteProgram = "warpboard-runner";  ///< On the remote PATH, or a path there.
  int gpu = 0;

  /// Throws InputError for a destination or program that ssh or the remote shell could take for something else.
  [[nodiscard]] Command command(RunnerStart start) const;
  bool operator==(const RunnerAddress&) const = default;
};

/// Starts a runner, keeps it for the next run, and replaces it when it dies. Calls block; use it from one thread.
class RunnerClient {
 public:
  /// A runner of another `version` is refused.
  RunnerClient(Command command, std::string version, std::chrono::milliseconds silenceLimit = std::chrono::seconds(15))
      : command_(std::move(command)), version_(std::move(version)), silenceLimit_(silenceLimit) {}

  /// Starts the runner if need be. Throws RunError, with the reason.
  const Greeting& connect(const Monitor& monitor);
  /// The same, but a runner with no GPU is ended, and is an error too.
  const Greeting& connectToGpu(const Monitor& monitor);
  /// Throws InputError, RunError or Cancelled.
  Result run(const Request& request, const Monitor& monitor, const FirstPass& onFirstPass = {});
  /// 0 when none is running.
  [[nodiscard]] int processId() const { return process_ ? process_->id() : 0; }

 private:
  /// Waits a few milliseconds at most. Ends the runner and throws when it is dead, silent or talking nonsense.
  std::optional<Message> poll();
  [[noreturn]] void abandonRun();
  [[noreturn]] void fail(const std::string& message);
  [[noreturn]] void failAsEnded();

  Command command_;
  std::string version_;
  std::chrono::milliseconds silenceLimit_;
  std::unique_ptr<ChildProcess> process_;
  std::optional<Greeting> greeting_;
  std::string received_;
  std::chrono::steady_clock::time_point lastHeard_;
};

}  // namespace wb
