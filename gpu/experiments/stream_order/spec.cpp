#include "gpu/experiments/shared/spec.h"

namespace wb::stream_order {
namespace {

Verdict show(const ExperimentResult& r, Presentation& p) {
  const std::string values = p.fact("values", say("Values copied"), r.median("values"), Unit::Count);
  const std::string stale =
      p.fact("stale", say("Stale from another stream"), r.median("other-stream.stale"), Unit::Count);
  p.fact("ordered", say("Stale from the same stream"), r.median("same-stream.stale"), Unit::Count);
  Timeline timeline = timelineOf(r);
  for (Timeline::Entry& entry : timeline.entries)
    entry.title = say("{}: {} stale", entry.title, asCount(r.median(entry.variant->key + ".stale")));
  p.picture("timeline", say("Timeline"), {timeline});
  return conclude(
      r.median("other-stream.stale") > 0 && r.median("same-stream.stale") == 0,
      say("From another stream, {} of {} values arrive stale; in the kernel's own stream none do", stale, values),
      say("{} of {} values arrived stale from another stream", stale, values));
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::Streams,
      .name = phrase("Stream order"),
      .question = phrase("Does a copy see what the kernel wrote?"),
      .explanation = phrase("A stream runs its work in the order of the calls, so a copy behind a kernel gets the "
                            "finished data. A non-blocking stream has no order with stream 0: its copy runs at once, "
                            "and takes whatever the kernel has written so far."),
      .guaranteed = phrase("Work in one stream runs in order. Apart from the legacy default stream's barrier, streams "
                           "have no order between them unless you make one."),
      .observed = phrase("How many values are stale: that is a race."),
      .myths = {{phrase("A download with cudaMemcpy needs a synchronisation after it."),
                 phrase("It returns only when the data has arrived.")}},
      .parameters = {Parameter::number("delay_ms", phrase("Delay before the copy"), 1, {0, 1, 2, 3}, {0, 100},
                                       Unit::Time, 1e6)},
      .variants = {{"same-stream", phrase("Copy in the same stream")},
                   {"other-stream", phrase("Copy in a non-blocking stream")},
                   {"plain-copy", phrase("cudaMemcpy, no sync")}},
      .present = show,
  };
}

}  // namespace wb::stream_order
