#pragma once

#include "gpu/cuda/lab.cuh"
#include "gpu/experiments/shared/wait.cuh"

namespace wb {

/// Works for a while, then draws the next number from board[0] and posts it in board[place].
static __global__ void work(long long nanoseconds, unsigned* board, int place) {
  const Stamp stamp;
  spinFor(nanoseconds);
  if (threadIdx.x == 0) board[place] = atomicAdd(&board[0], 1) + 1;
}

/// Shows in which order kernels finished, with no clock involved.
class Tickets {
 public:
  explicit Tickets(Lab& lab) : board(lab.device<unsigned>(kPlaces)) {}
  [[nodiscard]] Trial trial() const {
    return {.before = [this] { CHECK(cudaMemset(board, 0, kPlaces * sizeof(unsigned))); }};
  }
  [[nodiscard]] std::vector<unsigned> drawn() const { return Lab::download(board, kPlaces); }

  unsigned* board;

 private:
  static constexpr int kPlaces = 8;
};

}  // namespace wb
