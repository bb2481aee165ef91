#include "gpu/protocol/client.h"

#include "gpu/base/text.h"
#include "gpu/formats/result_codec.h"
#include "gpu/platform/host.h"

namespace wb {
namespace {

using namespace std::chrono_literals;
using SteadyClock = std::chrono::steady_clock;

/// A kernel cannot be stopped, so a runner that goes on for this long after it has heard a cancel is killed.
constexpr auto kCancelPatience = 120ms;
/// For the runner to say that it has heard: the round trip of a poor link.
constexpr auto kLinkPatience = 2s;

bool isPlainWord(std::string_view word, std::string_view punctuation) {
  return !word.empty() && word[0] != '-' && std::ranges::all_of(word, [&](char c) {
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
           punctuation.find(c) != std::string_view::npos;
  });
}

}  // namespace

Command RunnerAddress::command(RunnerStart start) const {
  Command command;
  if (sshDestination.empty()) {
    const std::string chosen = environmentVariable("WARPBOARD_RUNNER");
    command.arguments = {chosen.empty() ? installedPath("bin/warpboard-runner") : chosen};
  } else {
    if (!isPlainWord(sshDestination, "@._-:/[]")) {
      throw InputError(say("\"{}\" is not an ssh destination; write host, user@host or ssh://user@host:port",
                           shortened(sshDestination)));
    }
    // ssh hands this to the remote shell, so it may hold nothing that a shell would interpret.
    if (!isPlainWord(remoteProgram, "._-/~+"))
      throw InputError(say("The remote runner's path may hold only letters, digits and . _ - / ~ +"));
    command.arguments = {"ssh", "-T",           "-oBatchMode=yes", "-oConnectTimeout=10", "-oClearAllForwardings=yes",
                         "--",  sshDestination, remoteProgram};
  }
  command.arguments.insert(command.arguments.end(), {"serve", "--gpu", std::to_string(gpu)});
  if (start == RunnerStart::Warm) command.arguments.emplace_back("--warm");
  return command;
}

const Greeting& RunnerClient::connect(const Monitor& monitor) {
  if (process_ && process_->wait(0ms)) process_.reset();
  lastHeard_ = SteadyClock::now();
  if (!process_) {
    greeting_.reset();
    received_.clear();
    try {
      process_ = std::make_unique<ChildProcess>(command_, ChildProcess::Streams::Piped);
    } catch (const InputError& error) {
      throw RunError(error.what());
    }
  }
  while (!greeting_) {
    monitor.throwIfCancelled();
    const std::optional<Message> message = poll();
    if (message && message->type == MessageType::Greeting) greeting_ = decodeGreeting(message->payload);
  }
  if (greeting_->version != version_) {
    fail(say("The runner is version {}, but this is version {}. Install the same release on both machines",
             shortened(greeting_->version), version_));
  }
  return *greeting_;
}

const Greeting& RunnerClient::connectToGpu(const Monitor& monitor) {
  if (connect(monitor).gpus.empty()) fail(translated(greeting_->problem));
  return *greeting_;
}

Result RunnerClient::run(const Request& request, const Monitor& monitor, const FirstPass& onFirstPass) {
  connect(monitor);
  process_->send(framed({MessageType::Run, encode(request)}));
  for (;;) {
    if (monitor.cancelled()) abandonRun();
    const Message message = poll().value_or(Message{});
    try {
      if (message.type == MessageType::Progress) monitor.advance(std::atoi(message.payload.c_str()) / 1000.0);
      if (message.type == MessageType::FirstPass && onFirstPass) onFirstPass(decodeResult(message.payload));
      if (message.type == MessageType::Result) return decodeResult(message.payload);
    } catch (const Cancelled&) {
      abandonRun();
    } catch (const InputError& error) {
      fail(say("The runner sent a damaged result: {}", error.what()));
    }
    if (message.type == MessageType::BadInput) throw InputError(message.payload);
    if (message.type == MessageType::Failure) throw RunError(message.payload);
    if (message.type == MessageType::Fatal) fail(message.payload);
  }
}

void RunnerClient::abandonRun() {
  process_->send(framed({MessageType::Cancel}));
  try {
    for (auto deadline = SteadyClock::now() + kLinkPatience; SteadyClock::now() < deadline;) {
      const MessageType type = poll().value_or(Message{}).type;
      if (type == MessageType::CancelHeard) deadline = SteadyClock::now() + kCancelPatience;
      if (type == MessageType::Fatal) break;
      if (type >= MessageType::Result && type <= MessageType::Failure) throw Cancelled();
    }
  } catch (const RunError&) {  // NOLINT(bugprone-empty-catch): a runner that died meanwhile is cancelled too
  }
  process_.reset();
  throw Cancelled();
}

std::optional<Message> RunnerClient::poll() {
  const auto take = [&]() -> std::optional<Message> {
    try {
      if (!greeting_ && !skipToFirstMessage(received_)) return std::nullopt;
      return takeMessage(received_);
    } catch (const RunError& error) {
      fail(error.what());
    }
  };
  if (auto message = take()) return message;
  const size_t before = received_.size();
  if (!process_->exchange(received_, 5ms)) failAsEnded();
  if (received_.size() > before) lastHeard_ = SteadyClock::now();
  if (SteadyClock::now() - lastHeard_ > silenceLimit_)
    fail(say("The runner stopped answering and was ended. The next run starts a new one"));
  return take();
}

void RunnerClient::fail(const std::string& message) {
  process_.reset();
  throw RunError(message);
}

void RunnerClient::failAsEnded() {
  constexpr int shellFoundNoProgram = 127;
  constexpr int sshFailed = 255;
  const Exit exit = process_->wait(100ms).value_or(Exit{128 + 9, true});
  process_->exchange(received_, 0ms);
  const std::vector<std::string_view> lines = linesOf(trimmed(process_->errorOutput()));
  const std::string detail = lines.empty() ? exit.description() : shortened(lines.back(), 300);
  const bool remote = command_.arguments.front() == "ssh";
  if (remote && exit.status == shellFoundNoProgram) {
    fail(say(
        "warpboard-runner was not found on the remote machine. Unpack the runner archive there and give its path ({})",
        detail));
  }
  if (remote && exit.status == sshFailed) {
    fail(greeting_ ? say("The ssh connection was dropped ({})", detail)
                   : say("ssh could not connect; it needs a key or an agent, and a known host ({})", detail));
  }
  fail(say("The runner died: {}. The next run starts a new one", detail));
}

}  // namespace wb
