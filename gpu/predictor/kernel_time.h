#pragma once

#include "gpu/base/units.h"
#include "gpu/model/bottleneck.h"
#include "gpu/model/kernel_counts.h"

namespace wb {

struct GpuProfile;

struct KernelTime {
  Nanoseconds ns = 0;
  Bottleneck bottleneck = Bottleneck::Launch;
};

/// How long a launch takes with the GPU to itself: a fixed floor, plus the time that its busiest resource needs.
/// `registers` is for each thread, and 0 when unknown.
KernelTime predictKernel(const KernelCounts& counts, int registers, const GpuProfile& gpu);

}  // namespace wb
