#include "gpu/cuda/lab.cuh"
#include "gpu/experiments/shared/pattern.cuh"
#include "gpu/experiments/shared/wait.cuh"

namespace wb::pipeline {
namespace {

// [shown
// Does its arithmetic, then holds every SM until its time is up: a stage of any length.
__global__ void process(unsigned* data, size_t count, long long nanoseconds) {
  const unsigned long long start = blockStart();
  const size_t stride = size_t{gridDim.x} * blockDim.x;
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride) data[i] = 3 * data[i] + 1;
  holdBlockSince(start, nanoseconds);
}
// shown]

struct Processed {
  __device__ unsigned operator()(size_t index) const { return 3 * Pattern()(index) + 1; }
};

}  // namespace

void run(Lab& lab) {
  CHECK(cudaSetDevice(static_cast<int>(lab.input("gpu")[0])));  // The process is new.
  const size_t count = lab.fitted(size_t{256} << 20U, 1) / sizeof(unsigned);
  const size_t bytes = count * sizeof(unsigned);
  unsigned* data = fill(lab.device<unsigned>(count), count);
  auto* in = lab.pinned<unsigned>(count);
  auto* out = lab.pinned<unsigned>(count);
  int blocksPerSm = 0;
  CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocksPerSm, process, 1024, 0));
  const int blocks = Lab::sms() * blocksPerSm;
  const bool byStage = lab.setting("order") == "stage";
  const std::vector<cudaStream_t> streams = lab.streams(lab.number("chunks"));

  // Filling the input shows how long a copy takes, which sets the kernel's length. The first copy pays extra.
  // A copy in any other stream would take a hardware queue that a plain program has free, and so reorder the chunks.
  const auto fillInput = [&](size_t length) {
    CHECK(cudaMemcpyAsync(in, data, length, cudaMemcpyDeviceToHost, streams[0]));
    CHECK(cudaStreamSynchronize(streams[0]));
  };
  fillInput(bytes / 16);
  const auto started = std::chrono::steady_clock::now();
  fillInput(bytes);
  const long long kernelTime =
      std::chrono::nanoseconds(std::chrono::steady_clock::now() - started).count() * lab.number("kernel_percent") / 100;
  Lab::requireWithinWatchdog(static_cast<double>(kernelTime));
  lab.report("bytes", static_cast<double>(bytes));

  const auto pipeline = [&](int chunks) {
    // [shown
    const auto first = [&](int c) { return count * c / chunks; };
    const auto length = [&](int c) { return first(c + 1) - first(c); };
    const auto upload = [&](int c) {
      CHECK(cudaMemcpyAsync(data + first(c), in + first(c), 4 * length(c), cudaMemcpyHostToDevice, streams[c]));
    };
    const auto compute = [&](int c) {
      LAUNCH(process<<<blocks, 1024, 0, streams[c]>>>(data + first(c), length(c), kernelTime / chunks));
    };
    const auto download = [&](int c) {
      CHECK(cudaMemcpyAsync(out + first(c), data + first(c), 4 * length(c), cudaMemcpyDeviceToHost, streams[c]));
    };
    if (byStage) {
      for (int c = 0; c < chunks; ++c) upload(c);
      for (int c = 0; c < chunks; ++c) compute(c);
      for (int c = 0; c < chunks; ++c) download(c);
    } else {
      for (int c = 0; c < chunks; ++c) {
        upload(c);
        compute(c);
        download(c);
      }
    }
    CHECK(cudaDeviceSynchronize());
    // shown]
  };
  const auto allChunks = static_cast<int>(streams.size());
  // The chunks come first, as in a plain program: once a tracer has started, its own copy has taken a queue.
  // The checks come last, since they copy in the default stream.
  lab.measure("chunked", [&] { pipeline(allChunks); });
  lab.measure("whole", [&] { pipeline(1); });
  for (const int chunks : {1, allChunks}) {
    lab.verify("every element came back as 3x + 1", [&] {
      poison(data, count);
      CHECK(cudaMemcpy(out, data, bytes, cudaMemcpyDeviceToHost));
      pipeline(chunks);
      return matches(lab, out, count, Processed());
    });
  }
}

}  // namespace wb::pipeline
