#include "gpu/platform/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <sstream>
#include <thread>

#include "gpu/base/errors.h"
#include "gpu/base/text.h"
#include "gpu/platform/host.h"

namespace wb {
namespace {

using namespace std::chrono_literals;

constexpr size_t kKeptErrorBytes = 4096;

/// A socket pair rather than a pipe: writing to a dead child then gives an error, not SIGPIPE.
Descriptor connectStream(posix_spawn_file_actions_t& actions, int stream, std::vector<Descriptor>& childEnds) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category());
  childEnds.emplace_back(ends[1]);
  posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
  return Descriptor(ends[0]);
}

std::vector<std::string> environmentWith(const Environment& additions) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!additions.contains(std::string(*entry, std::strcspn(*entry, "=")))) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : additions) entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

std::vector<char*> nullTerminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (size_t i = 0; i < strings.size(); ++i) pointers[i] = strings[i].data();
  return pointers;
}

bool readSome(int descriptor, std::string& into) {
  std::array<char, 1 << 16> chunk;
  const ssize_t count = ::read(descriptor, chunk.data(), chunk.size());
  if (count > 0) into.append(chunk.data(), static_cast<size_t>(count));
  return count > 0 || (count < 0 && errno == EINTR);
}

}  // namespace

std::string Exit::description() const {
  return killed ? say("it was ended by signal {} ({})", status - 128,
                      sigdescr_np(status - 128) != nullptr ? sigdescr_np(status - 128) : "?")
                : say("it exited with status {}", status);
}

ChildProcess::ChildProcess(const Command& command, Streams streams) : ownsGroup_(streams == Streams::Piped) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  std::vector<Descriptor> childEnds;
  if (streams == Streams::Piped) {
    input_ = connectStream(actions, STDIN_FILENO, childEnds);
    output_ = connectStream(actions, STDOUT_FILENO, childEnds);
    errors_ = connectStream(actions, STDERR_FILENO, childEnds);
    // Its own session lets one signal end its children too, and keeps it from stopping on the terminal.
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  }
  std::vector<std::string> arguments = command.arguments;
  std::vector<std::string> environment = environmentWith(command.environment);
  const int error = ::posix_spawnp(&id_, arguments.at(0).c_str(), &actions, &attributes,
                                   nullTerminated(arguments).data(), nullTerminated(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) throw InputError(say("Cannot start {}: {}", arguments[0], std::generic_category().message(error)));
}

ChildProcess::~ChildProcess() {
  if (exit_) return;
  ::kill(ownsGroup_ ? -id_ : id_, SIGKILL);
  // The driver can take seconds to tear a CUDA process down; nobody should wait for that.
  if (!wait(10ms)) std::thread([id = id_] { ::waitpid(id, nullptr, 0); }).detach();
}

bool ChildProcess::exchange(std::string& output, std::chrono::milliseconds patience) {
  std::array<pollfd, 3> streams{{{output_.number(), POLLIN, 0},
                                 {errors_.number(), POLLIN, 0},
                                 {unsent_.empty() ? -1 : input_.number(), POLLOUT, 0}}};
  ::poll(streams.data(), streams.size(), static_cast<int>(patience.count()));
  if (streams[2].revents != 0) {
    const ssize_t sent = ::send(input_.number(), unsent_.data(), unsent_.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0 || errno != EAGAIN) unsent_.erase(0, sent >= 0 ? static_cast<size_t>(sent) : unsent_.size());
  }
  if (streams[1].revents != 0) {
    if (!readSome(errors_.number(), errorOutput_)) errors_ = Descriptor();
    if (errorOutput_.size() > kKeptErrorBytes) errorOutput_.erase(0, errorOutput_.size() - kKeptErrorBytes);
  }
  if (streams[0].revents != 0 && !readSome(output_.number(), output)) output_ = Descriptor();
  return output_.number() >= 0;
}

std::optional<Exit> ChildProcess::wait(std::chrono::milliseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!exit_) {
    int status = 0;
    if (::waitpid(id_, &status, WNOHANG) == id_) {
      exit_ = WIFSIGNALED(status) ? Exit{128 + WTERMSIG(status), true} : Exit{WEXITSTATUS(status), false};
    } else if (std::chrono::steady_clock::now() >= deadline) {
      break;
    } else {
      std::this_thread::sleep_for(1ms);
    }
  }
  return exit_;
}

void ChildProcess::interrupt() const {
  if (!exit_) ::kill(ownsGroup_ ? -id_ : id_, SIGTERM);
}

ServedStreams::ServedStreams() : output_(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)) {
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
}

bool ServedStreams::receive(std::string& input) { return readSome(STDIN_FILENO, input); }

void onInterrupt(void (*handler)(int)) {
  std::signal(SIGINT, handler);
  std::signal(SIGTERM, handler);
}

bool standardErrorIsTerminal() { return ::isatty(STDERR_FILENO) == 1; }

bool programIsInstalled(const std::string& name) {
  std::istringstream folders(environmentVariable("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (::access(folder.append("/").append(name).c_str(), X_OK) == 0) return true;
  }
  return false;
}

}  // namespace wb
