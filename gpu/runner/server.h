#pragma once

#include "gpu/base/monitor.h"
#include "gpu/runner/protocol.h"

namespace wb {

/// A failure that leaves this process unable to use the GPU again.
class FatalError : public RunError {
 public:
  using RunError::RunError;
};

/// What carries out requests. All calls come from one worker thread.
class Backend {
 public:
  virtual ~Backend() = default;
  /// The version is filled in by the server.
  virtual Greeting greet() = 0;
  /// Pays the one-time costs before the first click.
  virtual void warmUp() = 0;
  /// With `request.firstPass`, runs everything once and skips the checks.
  virtual Result run(const Request& request, const Monitor& monitor) = 0;
};

struct ServeOptions {
  int gpu = 0;
  bool warm = false;
};

/// Answers requests on standard input and output. Ends the process when the input ends, whatever is running.
[[noreturn]] void serve(Backend& backend, const ServeOptions& options);

}  // namespace wb
