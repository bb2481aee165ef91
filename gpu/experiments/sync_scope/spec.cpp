#include "gpu/experiments/shared/spec.h"

namespace wb::sync_scope {
namespace {

Verdict show(const ExperimentResult& r, Presentation& p) {
  const double device = lengthOf(spanOf(r, "device", Action::SyncDevice));
  const double stream = lengthOf(spanOf(r, "stream", Action::SyncStream));
  const std::string deviceText = p.fact("device", "cudaDeviceSynchronize", device, Unit::Time);
  const std::string streamText = p.fact("stream", "cudaStreamSynchronize", stream, Unit::Time);
  const std::string eventText =
      p.fact("event", "cudaEventSynchronize", lengthOf(spanOf(r, "event", Action::SyncEvent)), Unit::Time);
  p.fact("polls", say("Polls"),
         static_cast<double>(std::ranges::count(r.variant("query").trace.spans, Action::Query, &Span::action)),
         Unit::Count);
  return conclude(
      device > 1.2 * stream,
      say("A device sync waits {}, for the other thread's kernel too; a stream sync waits {}, an event sync {}",
          deviceText, streamText, eventText),
      say("{} against {}", deviceText, streamText));
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::HostAndDevice,
      .name = phrase("Scope of a sync"),
      .question = phrase("What does each kind of synchronisation wait for?"),
      .explanation = phrase("A device sync waits for all work of the process on that GPU, whichever thread issued it. "
                            "A stream sync waits for one stream, and an event sync for one point in it. A query waits "
                            "for nothing, so the host can work between polls."),
      .guaranteed = phrase("The scope of each call."),
      .myths = {{phrase("cudaThreadSynchronize waited only for the calling thread's work."),
                 phrase("It was an old name for cudaDeviceSynchronize, and CUDA 13 removed it.")}},
      .parameters = {Parameter::number("other_ms", phrase("Other thread's kernel"), 4, {3, 4, 8}, {1, 500}, Unit::Time,
                                       1e6)},
      .variants = {{"device", "cudaDeviceSynchronize"},
                   {"stream", "cudaStreamSynchronize"},
                   {"event", "cudaEventSynchronize"},
                   {"query", phrase("Polling with cudaStreamQuery")}},
      .present = show,
      .clock = Clock::Stamps,
  };
}

}  // namespace wb::sync_scope
