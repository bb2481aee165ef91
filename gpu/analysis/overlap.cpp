#include "gpu/analysis/overlap.h"

#include <algorithm>
#include <queue>

namespace wb {

Overlap overlapOf(const Trace& trace) {
  Overlap overlap;
  Nanoseconds workUntil = 0;
  Nanoseconds gpuUntil = 0;
  std::priority_queue<Nanoseconds, std::vector<Nanoseconds>, std::greater<>> kernelEnds;
  for (const Span& span : trace.spans) {
    overlap.total = std::max(overlap.total, span.end);
    if (!span.onGpu() && span.kind != SpanKind::HostWork) continue;
    const Nanoseconds sharedUntil = std::min(span.end, workUntil);
    if (sharedUntil > span.start) {
      if (overlap.intervals.empty() || overlap.intervals.back().end < span.start)
        overlap.intervals.push_back({span.start, span.start});
      overlap.intervals.back().end = std::max(overlap.intervals.back().end, sharedUntil);
    }
    workUntil = std::max(workUntil, span.end);
    if (!span.onGpu()) continue;
    overlap.gpuBusy += std::max<Nanoseconds>(0, span.end - std::max(span.start, gpuUntil));
    gpuUntil = std::max(gpuUntil, span.end);
    if (span.kind != SpanKind::Kernel) continue;
    while (!kernelEnds.empty() && kernelEnds.top() <= span.start) kernelEnds.pop();
    kernelEnds.push(span.end);
    overlap.mostKernels = std::max(overlap.mostKernels, static_cast<int>(kernelEnds.size()));
  }
  for (const Interval& interval : overlap.intervals) overlap.overlapped += interval.end - interval.start;
  return overlap;
}

}  // namespace wb
