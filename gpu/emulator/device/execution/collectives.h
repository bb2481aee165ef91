#pragma once

#include "gpu/emulator/device/execution/block.h"

/// Shuffles, votes and the other primitives that lanes of a warp carry out together.
namespace wb::emulator {

class Collectives {
 public:
  Collectives(const Program& program, FaultLog& faults) : program_(program), faults_(faults) {}

  /// Carries out the primitive that ends the path's block, if no other lane has to come. False otherwise.
  bool completeAlone(Block& block, Warp& warp, const Path& path);
  /// Lets the path wait for the other lanes of its mask.
  void wait(Block& block, Warp& warp, Path path);
  /// Completes the primitives whose lanes have all come or returned. With `stuck` no more can come, so one whose mask
  /// is wrong is reported and completed. True if any was.
  bool completeWaiting(Block& block, Warp& warp, bool stuck);

 private:
  /// The live lanes that the path's masks name.
  LaneMask neededBy(const Block& block, const Warp& warp, const Path& path);
  void complete(Block& block, Warp& warp, std::span<const Path> paths);

  const Program& program_;
  FaultLog& faults_;
  std::vector<Path> waiting_;
};

}  // namespace wb::emulator
