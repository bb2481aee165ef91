#include "gpu/experiments/shared/spec.h"

namespace wb::hidden_sync {
namespace {

Verdict show(const ExperimentResult& r, Presentation& p) {
  const std::string& chosen = r.setting("call");
  const Span& call = spanOf(r, "classic",
                            chosen == "free"     ? Action::Free
                            : chosen == "malloc" ? Action::Malloc
                                                 : Action::MallocHost);
  const std::string& name = r.variant("classic").trace.nameOf(call);
  const std::string held = p.fact("held", say("Host held"), lengthOf(call), Unit::Time);
  const std::string classic = p.fact("classic", name, totalTime(r, "classic"), Unit::Time);
  const std::string none = p.fact("none", titleOf(r, "none"), totalTime(r, "none"), Unit::Time);
  Timeline timeline = timelineOf(r);
  for (Timeline::Entry& entry : timeline.entries) {
    if (entry.variant->key == "classic") entry.title = name;
  }
  p.picture("timeline", say("Timeline"), {timeline});

  // A slow call, such as pinning a large buffer, outlasts the kernel without having waited for it.
  const Span& kernel = spanOf(r, "classic", SpanKind::Kernel);
  const double ownTime = r.series.contains("alone") ? r.median("alone") : lengthOf(call) - lengthOf(kernel);
  if (r.series.contains("alone")) p.fact("alone", say("The call on an idle GPU"), ownTime, Unit::Time);
  const double delay = totalTime(r, "classic") - totalTime(r, "none");
  if (call.end >= kernel.end && ownTime < lengthOf(kernel) / 4) {
    return conclude(delay > lengthOf(kernel) / 2,
                    say("{} holds the host for {}, until the running kernel has ended: {} instead of {}", name, held,
                        classic, none),
                    say("{} against {}", classic, none));
  }
  return conclude(chosen != "free" && delay > lengthOf(call) / 4,
                  say("{} takes {} of its own, and delays the next launch by that much: {} instead of {}", name, held,
                      classic, none),
                  say("{} held the host for {}: {} instead of {}", name, held, classic, none));
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::Streams,
      .name = phrase("Hidden synchronisation"),
      .question = phrase("What does an allocation do to overlap?"),
      .explanation =
          phrase("Two kernels in independent streams could run together, but a memory call stands between "
                 "their launches. Here cudaFree waits until the device is idle, and pinning memory is slow in "
                 "itself. The stream-ordered allocator queues its work like a kernel, and need not wait."),
      .guaranteed = phrase("Only that these calls may synchronise."),
      .observed =
          phrase("That cudaFree does so, and that cudaMalloc and cudaMallocHost do not wait for a running kernel."),
      .parameters = {Parameter::choice(
                         "call", phrase("Call between the launches"),
                         {{"free", "cudaFree"}, {"malloc", "cudaMalloc"}, {"malloc-host", "cudaMallocHost"}}),
                     Parameter::number("size_mib", phrase("Size"), 4, {4, 32}, {1, 256}, Unit::Bytes, kMiB)},
      .variants = {{"none", phrase("Nothing in between")},
                   {"classic", phrase("The chosen call")},
                   {"stream-ordered", phrase("cudaMallocAsync and cudaFreeAsync")}},
      .present = show,
  };
}

}  // namespace wb::hidden_sync
