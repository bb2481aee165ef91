#pragma once

#include <span>

#include "gpu/model/timed_result.h"

namespace wb {

/// What traces hold, with every figure added up over them.
struct Summary {
  /// All spans of one name.
  struct Row {
    std::string name;
    SpanKind kind = SpanKind::Kernel;
    size_t count = 0;
    Nanoseconds total = 0;
    Nanoseconds shortest = kMaxTime;
    Nanoseconds longest = 0;

    [[nodiscard]] Nanoseconds mean() const { return total / static_cast<Nanoseconds>(count); }
  };

  size_t kernels = 0, memcpys = 0, memsets = 0, runtimeCalls = 0, driverCalls = 0;
  size_t streams = 0;  ///< Pairs of device and stream with GPU work.
  Nanoseconds kernelTime = 0;
  Nanoseconds total = 0;
  std::vector<Row> work, calls;  ///< Each with the largest total first.
};

Summary summarise(std::span<const Variant> variants);

/// A classic mistake that a trace shows.
struct Mistake {
  const char* key;
  std::string description;
  std::string fix;
  size_t count;
  std::uint32_t firstSpan;
};

std::vector<Mistake> findMistakes(const Trace& trace);

}  // namespace wb
