#include "gpu/base/errors.h"
#include "gpu/cuda/clocks.h"
#include "gpu/cuda/lab.cuh"
#include "gpu/cuda/stamp.cuh"
#include "gpu/platform/host.h"

namespace wb {
namespace {

__global__ void tellTime(volatile unsigned long long* time) { *time = gpuNow(); }

class StampClock : public GpuClock {
 public:
  explicit StampClock(const void* table) : table_(table), slots_(buffers().slots) {
    CHECK(cudaMemcpyToSymbol(table_, static_cast<const void*>(&slots_), sizeof(void*)));
  }
  ~StampClock() override {
    const LaunchTimes* const off = nullptr;
    cudaMemcpyToSymbol(table_, static_cast<const void*>(&off), sizeof(void*));
  }

  void beforeRepeat() override { CHECK(cudaMemset(slots_, 0, kStampSlots * sizeof(LaunchTimes))); }

  void afterRepeat(Repeat& repeat) override {
    std::vector<LaunchTimes> launches = Lab::download(slots_, kStampSlots);
    std::erase_if(launches, [](const LaunchTimes& times) { return times.start == 0; });
    std::sort(launches.begin(), launches.end(),
              [](const LaunchTimes& a, const LaunchTimes& b) { return a.launch < b.launch; });
    std::vector<size_t> calls;
    bool kernelsOnly = true;
    for (size_t i = 0; i < repeat.calls.size(); ++i) {
      if (!repeat.calls[i].givesWork()) continue;
      calls.push_back(i);
      kernelsOnly = kernelsOnly && repeat.calls[i].work == SpanKind::Kernel;
    }
    // Launch numbers follow the order of the calls. A lone call, a graph's, may stand for many kernels.
    const bool lone = calls.size() == 1 && !launches.empty();
    if (!kernelsOnly || (launches.size() != calls.size() && !lone))
      throw RunError("stamps see only Warpboard's own kernels");
    const Nanoseconds offset = hostMinusGpu();
    for (size_t i = 0; i < launches.size(); ++i) {
      repeat.work.push_back({.call = calls[lone ? 0 : i],
                             .start = static_cast<Nanoseconds>(launches[i].start) + offset,
                             .end = static_cast<Nanoseconds>(launches[i].end) + offset});
    }
  }

 private:
  struct Buffers {
    LaunchTimes* slots = nullptr;
    unsigned long long* time = nullptr;
  };

  /// Kept for the life of the process.
  static const Buffers& buffers() {
    static const Buffers kept = [] {
      Buffers created;
      CHECK(cudaMalloc(&created.slots, kStampSlots * sizeof(LaunchTimes)));
      CHECK(cudaMallocHost(&created.time, sizeof *created.time));
      return created;
    }();
    return kept;
  }

  /// The host sees a kernel's reading of the GPU clock about a microsecond after it was made.
  static Nanoseconds hostMinusGpu() {
    volatile unsigned long long* time = buffers().time;
    Nanoseconds offset = std::numeric_limits<Nanoseconds>::max();
    for (int attempt = 0; attempt < 3; ++attempt) {
      *time = 0;
      LAUNCH(tellTime<<<1, 1>>>(time));
      for (const Nanoseconds deadline = hostNow() + kMillisecond; *time == 0 && hostNow() < deadline;) {
      }
      if (*time == 0) CHECK(cudaDeviceSynchronize());
      offset = std::min(offset, hostNow() - static_cast<Nanoseconds>(*time));
      CHECK(cudaDeviceSynchronize());
    }
    return offset;
  }

  const void* table_;
  LaunchTimes* slots_;
};

}  // namespace

std::unique_ptr<GpuClock> makeStampClock(const void* table) { return std::make_unique<StampClock>(table); }

}  // namespace wb
