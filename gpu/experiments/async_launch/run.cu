#include "gpu/cuda/lab.cuh"
#include "gpu/experiments/shared/spin.cuh"

namespace wb::async_launch {

void run(Lab& lab) {
  const long long duration = lab.number("kernel_us") * kUs;
  cudaEvent_t start = lab.event(cudaEventDefault);
  cudaEvent_t stop = lab.event(cudaEventDefault);
  using HostClock = std::chrono::steady_clock;

  for (const bool synchronise : {false, true}) {
    const std::string variant = synchronise ? "sync" : "no-sync";
    HostClock::duration hostTimer{};
    float milliseconds = 0;
    lab.measure(variant,
                [&] {
                  // [shown
                  CHECK(cudaEventRecord(start));
                  const auto before = HostClock::now();
                  LAUNCH(spin<<<1, 32>>>(duration));  // returns at once
                  CHECK(cudaEventRecord(stop));
                  if (synchronise) CHECK(cudaDeviceSynchronize());
                  hostTimer = HostClock::now() - before;
                  // shown]
                },
                {.after = [&] {
                  // [shown
                  // Later, with the GPU idle:
                  CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
                  // shown]
                  lab.report(variant + ".hostTimer", static_cast<double>(std::chrono::nanoseconds(hostTimer).count()));
                  lab.report(variant + ".eventTimer", milliseconds * 1e6);
                }});
    lab.verify("the event timer covers the kernel",
               [&] { return milliseconds * 1e6 >= 0.8 * static_cast<double>(duration); });
  }
}

}  // namespace wb::async_launch
