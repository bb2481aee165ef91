#include "gpu/experiments/shared/spec.h"
#include "gpu/analysis/overlap.h"

namespace wb::concurrent_kernels {
namespace {

Verdict show(const ExperimentResult& r, Presentation& p) {
  const double streams = r.number("streams");
  const double perStream = r.number("per_stream");
  const double total = totalTime(r, "streams");
  const double ideal = perStream * r.median("duration");
  const int together = overlapOf(r.variant("streams").trace).mostKernels;
  const std::string time = p.fact("total", say("Total"), total, Unit::Time);
  const std::string idealText = p.fact("ideal", say("If all streams ran together"), ideal, Unit::Time);
  const std::string serial = p.fact("serial", say("One after another"), streams * ideal, Unit::Time);
  p.fact("together", say("Most kernels at once"), together, Unit::Count);
  const std::string againstSerial = say("{} against {}", time, serial);
  if (streams == 1)
    return conclude(together == 1, say("One stream runs its kernels one at a time: {}", time),
                    say("{} kernels of one stream ran at once", together));
  if (r.setting("kernel") == "full") {
    return conclude(total > 0.8 * streams * ideal,
                    say("Kernels that fill the GPU take turns, streams or not: {} streams take {}", streams, time),
                    againstSerial);
  }
  std::string headline =
      say("{} streams run together in {}; one after another they would take {}", streams, time, serial);
  if (perStream > 1 && streams > r.gpu.queues && total > 1.25 * ideal) {
    headline = say("{} streams share {} hardware queues, and block each other: {} instead of {}", streams, r.gpu.queues,
                   time, idealText);
  } else if (together < streams && total > 1.5 * ideal) {
    headline =
        say("At most {} kernels run at once, so {} streams take {} instead of {}", together, streams, time, idealText);
  }
  return conclude(together > 1 && total < 0.9 * streams * ideal, headline, againstSerial);
}

std::vector<Experiment::Process> processes(const Settings& settings) {
  if (settings.at("queues") == "8") return {};
  return {{{{"CUDA_DEVICE_MAX_CONNECTIONS", settings.at("queues")}}}};
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::Streams,
      .name = phrase("Concurrent kernels"),
      .question = phrase("How many kernels can run at once?"),
      .explanation = phrase(
          "Kernels from different streams can run together until one of three things runs out: room on the SMs, the "
          "GPU's table of resident kernels, or hardware queues. Streams share 8 queues by default, and a kernel "
          "that waits at the head of a queue holds up the other streams behind it."),
      .guaranteed = phrase("Only the upper limit: 128 resident kernels on most recent GPUs. "
                           "CUDA_DEVICE_MAX_CONNECTIONS sets the number of queues, from 1 to 32."),
      .observed = phrase("Which streams share a queue, and how they hold each other up."),
      .parameters = {Parameter::number("streams", phrase("Streams"), 8, {1, 2, 4, 8, 9, 16, 32, 128, 129, 200},
                                       {1, 200}),
                     Parameter::choice("kernel", phrase("Kernel"),
                                       {{"small", phrase("one warp")}, {"full", phrase("fills the GPU")}}),
                     Parameter::choice("per_stream", phrase("Kernels per stream"), {{"1"}, {"2"}}),
                     Parameter::choice("queues", phrase("Hardware queues"), {{"8"}, {"32"}})},
      .variants = {{"streams", phrase("One launch loop over all streams")}},
      .present = show,
      .processes = processes,
      .clock = Clock::Stamps,
  };
}

}  // namespace wb::concurrent_kernels
