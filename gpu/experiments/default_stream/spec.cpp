#include "gpu/experiments/shared/spec.h"

namespace wb::default_stream {
namespace {

Verdict show(const ExperimentResult& r, Presentation& p) {
  const std::string blocking = p.fact("blocking", titleOf(r, "blocking"), totalTime(r, "blocking"), Unit::Time);
  const std::string free = p.fact("non-blocking", titleOf(r, "non-blocking"), totalTime(r, "non-blocking"), Unit::Time);
  p.fact("per-thread", titleOf(r, "per-thread"), totalTime(r, "per-thread"), Unit::Time);
  p.fact("blocking-priority", say("Priority of a blocking stream"), r.median("blocking.priority"), Unit::Count);
  p.fact("non-blocking-priority", say("Priority of a non-blocking stream"), r.median("non-blocking.priority"),
         Unit::Count);
  return conclude(
      totalTime(r, "blocking") > 1.5 * totalTime(r, "non-blocking"),
      say("One launch into the default stream lines all three kernels up: {} instead of {}", blocking, free),
      say("{} against {}", blocking, free));
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::Streams,
      .name = phrase("The default stream"),
      .question = phrase("What does the default stream do to the others?"),
      .explanation =
          phrase("Work in the legacy default stream waits for everything issued earlier to blocking streams, and later "
                 "work in those streams waits for it. Streams made with cudaStreamNonBlocking are exempt, and the "
                 "per-thread default stream acts like any other blocking stream."),
      .guaranteed = phrase("The barrier between the legacy stream and every blocking stream of its context."),
      .observed = phrase("That unordered kernels really run together: CUDA allows that, but does not promise it."),
      .myths = {{phrase("Blocking streams have a lower priority."),
                 phrase("Both kinds report the same priority. They wait because of an ordering rule.")}},
      .parameters = {Parameter::number("kernel_ms", phrase("Kernel"), 2, {1, 2, 4}, {1, 500}, Unit::Time, 1e6)},
      .variants = {{"blocking", phrase("Blocking streams")},
                   {"non-blocking", phrase("Non-blocking streams")},
                   {"per-thread", phrase("Per-thread default stream")}},
      .present = show,
      .clock = Clock::Stamps,
  };
}

}  // namespace wb::default_stream
