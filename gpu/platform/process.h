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
  std::string folder{};       ///< Where it runs; empty for the current one.
};

struct Exit {
  int status = 0;  ///< As a shell reports it: 128 + the signal for a killed program.
  bool killed = false;

  [[nodiscard]] std::string description() const;
};

/// A running program, in a session of its own. Destroying this ends the program and all that it has started.
class ChildProcess {
 public:
  enum class Streams : std::uint8_t {
    Piped,
    PipedOutput,  ///< It reads this process's standard input.
    Inherited,    ///< It stands in for this process, so what it leaves running after a normal exit is left alone.
  };

  /// Throws InputError when the program cannot be started.
  ChildProcess(const Command& command, Streams streams);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  [[nodiscard]] int id() const { return id_; }
  /// Queues bytes for its standard input; exchange() delivers them, so a hung child never blocks the caller.
  void send(std::string_view bytes) { unsent_.append(bytes); }
  /// Ends its standard input once the queued bytes are delivered.
  void closeInput() { closingInput_ = true; }
  /// Moves bytes both ways for at most `patience`, appending to `output` and `errors`. False once both have ended.
  bool exchange(std::string& output, std::string& errors, std::chrono::milliseconds patience);
  /// The same, but keeps only the last few KiB of its standard error. False once its standard output has ended.
  bool exchange(std::string& output, std::chrono::milliseconds patience);
  [[nodiscard]] const std::string& errorOutput() const { return errorOutput_; }
  std::optional<Exit> wait(std::chrono::milliseconds patience);
  /// Sends a signal to it and to all that it has started.
  void signalGroup(int signal);

 private:
  int id_ = 0;
  bool mayOutliveThis_;
  bool closingInput_ = false;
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

bool standardErrorIsTerminal();
bool standardInputIsTerminal();
/// What a file or a pipe holds for this process's standard input. Empty for a terminal, or a pipe that stays silent for
/// a second. Throws InputError past the limit.
std::string readPipedInput(std::uint64_t byteLimit);
/// The file that a command's first word stands for; empty when PATH has none.
std::string pathOfProgram(const std::string& name);
/// The same for other folders than those of PATH.
std::string pathOfProgram(const std::string& name, const std::vector<std::string>& folders);
inline bool programIsInstalled(const std::string& name) { return !pathOfProgram(name).empty(); }

}  // namespace wb
