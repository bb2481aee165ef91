#include "gpu/cuda/lab.cuh"
#include "gpu/experiments/shared/tickets.cuh"

namespace wb::host_overlap {

void run(Lab& lab) {
  const long long gpuTime = lab.number("kernel_ms") * kMs;
  const long long hostTime = lab.number("host_ms") * kMs;
  const Tickets tickets(lab);
  unsigned* board = tickets.board;

  lab.measure(
      "before",
      [&] {
        // [shown
        // Host work first: the GPU has nothing to do meanwhile.
        ON_HOST(hostWork(hostTime));
        LAUNCH(work<<<1, 32>>>(gpuTime, board, 1));
        CHECK(cudaDeviceSynchronize());
        // shown]
      },
      tickets.trial());
  lab.measure(
      "after",
      [&] {
        // [shown
        // Launch first: both work at once.
        LAUNCH(work<<<1, 32>>>(gpuTime, board, 1));
        ON_HOST(hostWork(hostTime));
        CHECK(cudaDeviceSynchronize());
        // shown]
      },
      tickets.trial());
  lab.verify("the kernel ran exactly once", [&] { return tickets.drawn()[1] == 1; });
}

}  // namespace wb::host_overlap
