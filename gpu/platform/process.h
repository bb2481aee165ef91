#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gpu/platform/files.h"

namespace wb {

using Environment = std::map<std::string, std::string>;

/// A program and its arguments. No shell ever sees them.
struct Command {
  std::vector<std::string> arguments;
  Environment environment{};  ///< Added to this process's own.
};

struct Exit {
  int status = 0;  ///< As a shell reports it: 128 + the signal for a killed program.
  bool killed = false;

  [[nodiscard]] std::string description() const;
};

/// A running program. Destroying it ends the program.
class ChildProcess {
 public:
  enum class Streams : std::uint8_t { Piped, Inherited };

  /// Throws InputError when the program cannot be started.
  ChildProcess(const Command& command, Streams streams);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  [[nodiscard]] int id() const { return id_; }
  /// Queues bytes for its standard input; exchange() delivers them, so a hung child never blocks the caller.
  void send(std::string_view bytes) { unsent_.append(bytes); }
  /// Moves bytes both ways for at most `patience`, appending to `output`. False once its output has ended.
  bool exchange(std::string& output, std::chrono::milliseconds patience);
  /// The last few KiB of its standard error.
  [[nodiscard]] const std::string& errorOutput() const { return errorOutput_; }
  std::optional<Exit> wait(std::chrono::milliseconds patience);
  /// Asks it to end (SIGTERM).
  void interrupt() const;

 private:
  int id_ = 0;
  bool ownsGroup_;
  std::optional<Exit> exit_;
  Descriptor input_, output_, errors_;
  std::string unsent_, errorOutput_;
};

/// The standard input and output of a serving process, taken over so that stray prints cannot corrupt them.
class ServedStreams {
 public:
  ServedStreams();
  /// Blocks. False at the end of the input.
  static bool receive(std::string& input);
  [[nodiscard]] bool send(std::string_view bytes) const { return output_.writeAll(bytes); }

 private:
  Descriptor output_;
};

/// Calls `handler` on Ctrl+C or SIGTERM instead of dying. It runs as a signal handler.
void onInterrupt(void (*handler)(int));
bool standardErrorIsTerminal();
bool programIsInstalled(const std::string& name);

}  // namespace wb
