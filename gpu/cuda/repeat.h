#pragma once

#include "gpu/cuda/call_log.h"

namespace wb {

/// Something that the GPU did, on the host's clock.
struct GpuWork {
  size_t call = 0;  ///< Index into Repeat::calls.
  Nanoseconds start = 0;
  Nanoseconds end = 0;
  std::string name{};        ///< Of a kernel, where the clock knows it.
  std::uint64_t amount = 0;  ///< Where the clock knows it.
  SpanKind kind = SpanKind::Kernel;
};

/// One traced execution of a variant.
struct Repeat {
  std::vector<HostCall> calls;
  std::vector<GpuWork> work;
  Nanoseconds start = 0;
  Nanoseconds end = 0;  ///< When the host saw the device idle.
};

using StreamNames = std::vector<std::pair<cudaStream_t, std::string>>;

/// The streams that the repeat used must still exist.
Trace traceOf(const Repeat& repeat, const StreamNames& streamNames);

}  // namespace wb
