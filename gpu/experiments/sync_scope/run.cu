#include <future>

#include "gpu/cuda/lab.cuh"
#include "gpu/experiments/shared/tickets.cuh"

namespace wb::sync_scope {

void run(Lab& lab) {
  const long long otherTime = lab.number("other_ms") * kMs;
  const auto gpu = static_cast<int>(lab.input("gpu")[0]);
  cudaStream_t mine = lab.stream();
  cudaStream_t theirs = lab.stream();
  cudaEvent_t firstDone = lab.event();
  const Tickets tickets(lab);
  unsigned* board = tickets.board;

  for (const std::string variant : {"device", "stream", "event", "query"}) {
    lab.measure(
        variant,
        [&] {
          // [shown
          LAUNCH(work<<<1, 32, 0, mine>>>(kMs, board, 1));
          CHECK(cudaEventRecord(firstDone, mine));
          LAUNCH(work<<<1, 32, 0, mine>>>(kMs, board, 2));

          // A second host thread launches a long kernel of its own.
          auto second = std::async(std::launch::async, [&] {
            CHECK(cudaSetDevice(gpu));
            LAUNCH(work<<<1, 32, 0, theirs>>>(otherTime, board, 3));
          });
          second.get();

          if (variant == "device") CHECK(cudaDeviceSynchronize());
          if (variant == "stream") CHECK(cudaStreamSynchronize(mine));
          if (variant == "event") CHECK(cudaEventSynchronize(firstDone));
          while (variant == "query" && UNCHECKED(cudaStreamQuery(mine)) == cudaErrorNotReady) {
            ON_HOST(hostWork(200 * kUs));  // useful work between polls
          }
          // shown]
        },
        tickets.trial());
    lab.verify("one stream's kernels finish in order", [&] {
      const std::vector<unsigned> drawn = tickets.drawn();
      return drawn[0] == 3 && drawn[1] < drawn[2];
    });
  }
}

}  // namespace wb::sync_scope
