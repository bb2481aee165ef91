#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "gpu/emulator/device/execution/interpreter.h"

namespace wb::emulator {

/// One thread's share of a launch. It runs one block at a time, and keeps more resident only while they wait for each
/// other.
class Worker {
 public:
  /// Called between slices. `polling` says that the worker's blocks do nothing else.
  using Pulse = std::function<void(bool polling)>;

  Worker(Grid& grid, ShapeCache& shapes)
      : grid_(grid), faults_(grid.program, grid.launch), interpreter_(grid, faults_, shapes) {
    ++grid.workers;
  }
  /// Until no block is left, or the grid has halted.
  void run(const Pulse& pulse);

  [[nodiscard]] const FaultLog& faults() const { return faults_; }
  [[nodiscard]] const Interpreter& interpreter() const { return interpreter_; }
  [[nodiscard]] std::uint64_t longestWarp() const { return longestWarp_; }
  [[nodiscard]] std::uint64_t waitedCycles() const { return waitedCycles_; }

 private:
  enum class Turn : std::uint8_t { Ended, Polling, Paused };

  void runRounds(const Pulse& pulse);
  bool admit();
  Turn runTurn(Block& block);
  void retire(size_t resident);
  void checkLimit(const Block& block) const;
  void checkPolling();

  Grid& grid_;
  FaultLog faults_;
  Interpreter interpreter_;
  std::vector<std::unique_ptr<Block>> resident_, spare_;
  std::pair<std::uint64_t, std::uint64_t> taken_{};
  std::uint64_t unreported_ = 0;  ///< Blocks that have ended.
  std::uint64_t sincePulse_ = 0;  ///< These three are in instructions.
  std::uint64_t sinceBlockEnded_ = 0;
  std::uint64_t polledInVain_ = 0;
  std::uint64_t progressSeen_ = 0;
  bool gaveUp_ = false;
  std::uint64_t longestWarp_ = 0, waitedCycles_ = 0;
};

}  // namespace wb::emulator
