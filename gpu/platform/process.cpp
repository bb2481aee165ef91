#include "gpu/platform/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/search_path.hpp>
#include <boost/process/start_dir.hpp>
#include <csignal>
#include <cstring>
#include <thread>

#include <algorithm>
#include "gpu/base/errors.h"
#include "gpu/base/text.h"
#include "gpu/base/units.h"
#include "gpu/platform/host.h"

namespace wb {
namespace {

using namespace std::chrono_literals;
namespace bp = boost::process;

constexpr size_t kKeptErrorBytes = 4096;

/// Makes `ours` one end of a socket pair, and returns the child's. Unlike with a pipe, writing to a dead child then
/// gives an error and no SIGPIPE.
Descriptor connectStream(Descriptor& ours) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category());
  ours = Descriptor(ends[0]);
  return Descriptor(ends[1]);
}

/// Ended by a null pointer, as execve takes them.
std::vector<char*> pointersTo(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

/// As NAME=VALUE.
std::vector<std::string> environmentFor(const Command& command) {
  std::vector<std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) variables.emplace_back(*entry);
  for (const auto& [name, value] : command.environment) {
    const std::string start = name + '=';
    std::erase_if(variables, [&](const std::string& each) { return each.starts_with(start); });
    variables.push_back(start + value);
  }
  return variables;
}

bool readSome(int descriptor, std::string& into) {
  std::array<char, 1 << 16> chunk;
  const ssize_t count = ::read(descriptor, chunk.data(), chunk.size());
  if (count > 0) into.append(chunk.data(), static_cast<size_t>(count));
  return count > 0 || (count < 0 && errno == EINTR);
}

}  // namespace

std::string Exit::description() const {
  return killed ? say("it was ended by signal {} ({})", status - 128, strsignal(status - 128))
                : say("it exited with status {}", status);
}

ChildProcess::ChildProcess(const Command& command, Streams streams) : mayOutliveThis_(streams == Streams::Inherited) {
  const std::array<Descriptor, 3> childEnds{streams == Streams::Piped ? connectStream(input_) : Descriptor(),
                                            streams != Streams::Inherited ? connectStream(output_) : Descriptor(),
                                            streams != Streams::Inherited ? connectStream(errors_) : Descriptor()};
  // Boost 1.74's own lists read past the end of an empty argument, and of a variable shorter than a name it seeks.
  std::vector<std::string> arguments = command.arguments, variables = environmentFor(command);
  arguments.at(0) = pathOfProgram(arguments.at(0));
  std::vector<char*> argv = pointersTo(arguments), envp = pointersTo(variables);
  const auto inChild = [&](auto& executor) {
    executor.cmd_line = argv.data();
    executor.env = envp.data();
    // A session of its own lets one signal reach its children too, and keeps it from stopping on the terminal.
    ::setsid();
    for (int stream = 0; stream < 3; ++stream) {
      if (childEnds[stream].number() >= 0) ::dup2(childEnds[stream].number(), stream);
    }
  };
  std::error_code error;
  bp::child child(bp::exe = arguments[0], bp::start_dir = command.folder.empty() ? std::string(".") : command.folder,
                  bp::extend::on_exec_setup = inChild, error);
  if (error) throw InputError(say("Cannot start {}: {}", command.arguments[0], error.message()));
  id_ = child.id();
  child.detach();
}

ChildProcess::~ChildProcess() {
  if (!exit_ || !mayOutliveThis_) signalGroup(SIGKILL);
  // The driver can take seconds to tear a CUDA process down; nobody should wait for that.
  const auto reap = [id = id_] { ::waitpid(id, nullptr, 0); };
  wait(10ms) ? reap() : std::thread(reap).detach();
}

bool ChildProcess::exchange(std::string& output, std::chrono::milliseconds patience) {
  exchange(output, errorOutput_, patience);
  if (errorOutput_.size() > kKeptErrorBytes) errorOutput_.erase(0, errorOutput_.size() - kKeptErrorBytes);
  return output_.number() >= 0;
}

bool ChildProcess::exchange(std::string& output, std::string& errors, std::chrono::milliseconds patience) {
  if (closingInput_ && unsent_.empty()) input_ = Descriptor();
  std::array<pollfd, 3> streams{{{output_.number(), POLLIN, 0},
                                 {errors_.number(), POLLIN, 0},
                                 {unsent_.empty() ? -1 : input_.number(), POLLOUT, 0}}};
  ::poll(streams.data(), streams.size(), static_cast<int>(patience.count()));
  if (streams[2].revents != 0) {
    const ssize_t sent = ::send(input_.number(), unsent_.data(), unsent_.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0 || errno != EAGAIN) unsent_.erase(0, sent >= 0 ? static_cast<size_t>(sent) : unsent_.size());
  }
  if (streams[1].revents != 0 && !readSome(errors_.number(), errors)) errors_ = Descriptor();
  if (streams[0].revents != 0 && !readSome(output_.number(), output)) output_ = Descriptor();
  return output_.number() >= 0 || errors_.number() >= 0;
}

std::optional<Exit> ChildProcess::wait(std::chrono::milliseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!exit_) {
    // It stays a zombie until the destructor, so that no other process can get its group's number.
    siginfo_t ended{};
    if (::waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == id_) {
      exit_ = ended.si_code == CLD_EXITED ? Exit{ended.si_status, false} : Exit{128 + ended.si_status, true};
    } else if (std::chrono::steady_clock::now() >= deadline) {
      break;
    } else {
      std::this_thread::sleep_for(1ms);
    }
  }
  return exit_;
}

void ChildProcess::signalGroup(int signal) {
  mayOutliveThis_ = false;
  ::kill(-id_, signal);
}

ServedStreams::ServedStreams() : output_(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)) {
  std::signal(SIGPIPE, [](int /*signal*/) {});  // Not SIG_IGN, which children would inherit.
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
}

bool ServedStreams::receive(std::string& input) { return readSome(STDIN_FILENO, input); }

bool standardErrorIsTerminal() { return ::isatty(STDERR_FILENO) == 1; }
bool standardInputIsTerminal() { return ::isatty(STDIN_FILENO) == 1; }

std::string readPipedInput(std::uint64_t byteLimit) {
  std::string input;
  pollfd stream{STDIN_FILENO, POLLIN, 0};
  if (standardInputIsTerminal() || ::poll(&stream, 1, 1000) <= 0) return input;
  while (readSome(STDIN_FILENO, input)) {
    if (input.size() > byteLimit)
      throw InputError(say("The standard input passes the limit of {}", asBytes(byteLimit)));
  }
  return input;
}

std::string pathOfProgram(const std::string& name) {
  // Boost's own reading of PATH throws when the user's locale is not installed, as is common through ssh.
  return pathOfProgram(name, piecesOf(environmentVariable("PATH"), ':'));
}

std::string pathOfProgram(const std::string& name, const std::vector<std::string>& folders) {
  if (name.find('/') != std::string::npos) return name;
  return bp::search_path(name, {folders.begin(), folders.end()}).string();
}

}  // namespace wb
