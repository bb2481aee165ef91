#include "gpu/cuda/lab.cuh"
#include "gpu/experiments/shared/tickets.cuh"

namespace wb::default_stream {

void run(Lab& lab) {
  const long long duration = lab.number("kernel_ms") * kMs;
  const Tickets tickets(lab);
  unsigned* board = tickets.board;

  for (const std::string variant : {"blocking", "non-blocking", "per-thread"}) {
    // [shown
    const unsigned flags = variant == "non-blocking" ? cudaStreamNonBlocking : cudaStreamDefault;
    cudaStream_t middle = variant == "per-thread" ? cudaStreamPerThread : nullptr;
    cudaStream_t first = lab.stream(flags);  // cudaStreamCreateWithFlags
    cudaStream_t last = lab.stream(flags);
    // shown]
    int priority = 0;
    CHECK(cudaStreamGetPriority(first, &priority));
    lab.report(variant + ".priority", priority);
    lab.measure(
        variant,
        [&] {
          // [shown
          LAUNCH(work<<<1, 32, 0, first>>>(duration, board, 1));
          LAUNCH(work<<<1, 32, 0, middle>>>(duration, board, 2));
          LAUNCH(work<<<1, 32, 0, last>>>(duration, board, 3));
          CHECK(cudaDeviceSynchronize());
          // shown]
        },
        tickets.trial());
    lab.verify("all three kernels ran", [&] { return tickets.drawn()[0] == 3; });
    if (variant != "blocking") continue;
    lab.verify("the legacy stream kept them in order",
               [&] { return tickets.drawn()[1] == 1 && tickets.drawn()[2] == 2; });
  }
}

}  // namespace wb::default_stream
