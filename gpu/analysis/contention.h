#pragma once

#include "gpu/analysis/causes.h"

namespace wb {

/// Work starts within this time of whatever released it, on every GPU and profiler seen so far.
constexpr Nanoseconds kPromptly = 30 * kMicrosecond;

/// Infers which piece of hardware held up work that no rule of CUDA was holding.
class Contention {
 public:
  Contention(const Trace& trace, const Gpu& gpu);
  /// For GPU work that could have started at `ready`, but did not.
  [[nodiscard]] Wait blame(std::uint32_t work, Nanoseconds ready) const;
  /// The GPU work of the same process that ended last during a call.
  [[nodiscard]] std::uint32_t endedDuring(const Span& call) const;

 private:
  using Indices = std::vector<std::uint32_t>;
  /// The work in another stream of the same GPU whose `edge` is closest to the start of `work`, if promptly so.
  [[nodiscard]] std::uint32_t justBefore(const Indices& sorted, Nanoseconds Span::* edge, const Span& work) const;
  [[nodiscard]] std::uint32_t fillingKernelAt(const Span& work, Nanoseconds ready) const;
  [[nodiscard]] Wait blameForKernel(const Span& work, Nanoseconds ready) const;
  [[nodiscard]] bool competes(const Span& other, const Span& work) const;

  const Trace& trace_;
  Indices workByEnd_, copiesByEnd_, kernelsByEnd_, kernelsByStart_, fillingByEnd_;
  bool queuesAreShared_ = false;
};

}  // namespace wb
