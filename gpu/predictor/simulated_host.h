#pragma once

#include "gpu/predictor/dispatcher.h"

namespace wb {

/// The host thread. It makes the calls one after the other, and each goes through the same stages: it begins, waits
/// until it may go ahead, pays its cost, is issued to the dispatcher, waits if it is that kind of call, and returns.
class SimulatedHost {
 public:
  SimulatedHost(SimulatedRun& run, QueuePools& pools);
  /// Each call that returns begins the next.
  void beginCall();

 private:
  void goAheadIfFree();
  [[nodiscard]] std::uint32_t stepInTheWay() const;
  void issue();
  void stepFinished(std::uint32_t step);
  void returnAfter(Nanoseconds delay);
  void returnFromCall();

  SimulatedRun& run_;
  Dispatcher dispatcher_;
  std::uint32_t current_ = 0;           ///< The call that the host is in.
  Nanoseconds issuedAt_ = 0;            ///< When that call had done its own part.
  std::uint32_t awaited_ = kNone;       ///< What has to finish before it may go ahead.
  std::vector<std::uint32_t> staging_;  ///< The upload that holds each staging buffer in use.
};

}  // namespace wb
