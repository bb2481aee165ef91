#pragma once

#include "gpu/experiments/shared/records.h"

namespace wb::thread_index {

/// What one thread says about itself.
struct Witness {
  int x;  ///< Its element; outside the matrix for an idle thread.
  int y;
  int block;
  int thread;
  int sm;

  void eachField(auto visit) {
    visit("x", x);
    visit("y", y);
    visit("block", block);
    visit("thread", thread);
    visit("sm", sm);
  }
};

/// The launch's gridDim and blockDim.
struct Shape {
  unsigned gridX;
  unsigned gridY;
  unsigned blockX;
  unsigned blockY;

  void eachField(auto visit) {
    visit("gridX", gridX);
    visit("gridY", gridY);
    visit("blockX", blockX);
    visit("blockY", blockY);
  }
};

}  // namespace wb::thread_index
