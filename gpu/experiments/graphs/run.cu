#include "gpu/cuda/lab.cuh"
#include "gpu/cuda/stamp.cuh"

namespace wb::graphs {
namespace {

// [shown
__global__ void tiny(unsigned* value, unsigned step) {
  const Stamp stamp;
  *value = 3 * *value + step;
}
// shown]

}  // namespace

void run(Lab& lab) {
  const auto kernels = static_cast<unsigned>(lab.number("kernels"));
  cudaStream_t stream = lab.stream();
  auto* value = lab.device<unsigned>(1);
  // [shown
  const auto launchAll = [&] {
    for (unsigned i = 0; i < kernels; ++i) LAUNCH(tiny<<<1, 1, 0, stream>>>(value, i));
  };

  // Once, beforehand: capture the same launches as a graph.
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t ready = nullptr;
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  launchAll();
  CHECK(cudaStreamEndCapture(stream, &graph));
  CHECK(cudaGraphInstantiate(&ready, graph));
  // shown]
  lab.atEnd([graph, ready] {
    cudaGraphExecDestroy(ready);
    cudaGraphDestroy(graph);
  });

  unsigned expected = 0;
  for (unsigned i = 0; i < kernels; ++i) expected = 3 * expected + i;
  for (const std::string variant : {"launches", "graph"}) {
    lab.measure(variant,
                [&] {
                  // [shown
                  if (variant == "launches") launchAll();
                  if (variant == "graph") CHECK(cudaGraphLaunch(ready, stream));
                  CHECK(cudaStreamSynchronize(stream));
                  // shown]
                },
                {.before = [&] { CHECK(cudaMemset(value, 0, sizeof *value)); }});
    lab.verify("every kernel ran once, in order", [&] { return Lab::download(value, 1)[0] == expected; });
  }
}

}  // namespace wb::graphs
