#include "gpu/experiments/shared/spec.h"

namespace wb::async_launch {
namespace {

Verdict show(const ExperimentResult& r, Presentation& p) {
  const double kernel = lengthOf(spanOf(r, "no-sync", SpanKind::Kernel));
  const double hostTimer = r.median("no-sync.hostTimer");
  const std::string kernelText = p.fact("kernel", say("Kernel"), kernel, Unit::Time);
  const std::string launch = p.fact("launch", say("Host timer, no sync"), hostTimer, Unit::Time);
  const std::string synced = p.fact("synced", say("Host timer, with sync"), r.median("sync.hostTimer"), Unit::Time);
  p.fact("events", say("Event timer"), r.median("sync.eventTimer"), Unit::Time);
  p.picture("timeline", say("Timeline"), {timelineOf(r)});
  p.picture("timers", say("Timers"),
            {Bars{say("What each timer reads for the same kernel"),
                  Unit::Time,
                  {{say("Host timer, no sync"), spreadOf(r.values("no-sync.hostTimer")), Ink::Bad,
                    say("times only the launch")},
                   {say("Host timer, with sync"), spreadOf(r.values("sync.hostTimer")), Ink::HostWork},
                   {say("Event timer"), spreadOf(r.values("no-sync.eventTimer")), Ink::Kernel}}}});
  p.pictures.back().headline =
      say("For one kernel of {}, a host timer reads {} without a sync and {} with one", kernelText, launch, synced);
  return conclude(hostTimer < kernel, say("The launch returns in {}, while its kernel runs for {}", launch, kernelText),
                  say("the host timer read {} without a sync and {} with one", launch, synced));
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::HostAndDevice,
      .name = phrase("Asynchronous launch"),
      .question = phrase("Does a launch wait for its kernel?"),
      .explanation = phrase("A launch only puts the kernel in a queue and returns. A host timer around it therefore "
                            "measures the queuing, not the kernel. Synchronise before reading a host timer, or let the "
                            "GPU keep the time with two events."),
      .guaranteed = phrase("Kernel launches are asynchronous, unless CUDA_LAUNCH_BLOCKING or a profiler makes them "
                           "wait. Any call may still stall when the driver runs short of resources."),
      .observed = phrase("What a launch costs the host, and the few microseconds that events add to a reading."),
      .parameters = {Parameter::number("kernel_us", phrase("Kernel"), 1000, {10, 100, 1000, 5000}, {1, 1'000'000},
                                       Unit::Time, 1e3)},
      .variants = {{"no-sync", phrase("Launch only")}, {"sync", phrase("Launch, then cudaDeviceSynchronize")}},
      .present = show,
      .clock = Clock::Stamps,
  };
}

}  // namespace wb::async_launch
