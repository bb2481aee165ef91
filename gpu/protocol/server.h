#pragma once

#include "gpu/base/monitor.h"
#include "gpu/protocol/protocol.h"

namespace wb {

/// What carries out requests. All calls come from one worker thread.
class Service {
 public:
  virtual ~Service() = default;
  virtual Greeting greet() = 0;
  /// Called once, after the greeting has been sent.
  virtual void prepare() = 0;
  virtual Result answer(const Request& request, const Monitor& monitor, const FirstPass& sendFirstPass) = 0;
};

/// Answers requests on standard input and output. Ends the process when the input ends, whatever is running.
[[noreturn]] void serve(Service& service);

}  // namespace wb
