#include "gpu/cuda/lab.cuh"
#include "gpu/cuda/stamp.cuh"
#include "gpu/experiments/shared/wait.cuh"

namespace wb::observer_effect {
namespace {

__global__ void work(long long nanoseconds, unsigned* ran) {
  const Stamp stamp;
  if (threadIdx.x == 0) *ran = 1;
  spinFor(nanoseconds);
}

}  // namespace

void run(Lab& lab) {
  const std::string& workload = lab.setting("workload");
  const size_t kernels = workload == "single" ? 1 : lab.number("kernels");
  const long long duration = workload == "streams" ? 2 * kMs : workload == "row" ? 2 * kUs : 10 * kUs;
  const std::vector<cudaStream_t> streams = lab.streams(workload == "streams" ? kernels : 1);
  auto* ran = lab.device<unsigned>(kernels);
  lab.report("duration", static_cast<double>(duration));
  lab.report("kernels", static_cast<double>(kernels));

  const Work launchAll = [&] {
    // [shown
    // The same code every time. The event clock puts a cudaEventRecord on each side of every launch.
    for (size_t i = 0; i < kernels; ++i) {
      LAUNCH(work<<<1, 32, 0, streams[i % streams.size()]>>>(duration, ran + i));
    }
    CHECK(cudaDeviceSynchronize());
    // shown]
  };
  CHECK(cudaMemset(ran, 0, kernels * sizeof(unsigned)));
  lab.measure("activity", launchAll, {.timing = Trial::Timing::ByActivity});
  lab.measure("events", launchAll, {.timing = Trial::Timing::ByEvents});
  lab.verify("every kernel ran", [&] { return Lab::download(ran, kernels) == std::vector<unsigned>(kernels, 1); });
}

}  // namespace wb::observer_effect
