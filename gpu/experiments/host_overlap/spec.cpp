#include "gpu/experiments/shared/spec.h"

namespace wb::host_overlap {
namespace {

Verdict show(const ExperimentResult& r, Presentation& p) {
  const double before = totalTime(r, "before");
  const double after = totalTime(r, "after");
  const std::string sum = p.fact("before", say("Host work first"), before, Unit::Time);
  const std::string most = p.fact("after", say("Launch first"), after, Unit::Time);
  p.fact("speedup", say("Speed-up"), before / after, Unit::Ratio);
  return conclude(
      before - after > 0.5e6 * std::min(r.number("host_ms"), r.number("kernel_ms")),
      say("Launching first takes {}, the longer of the two jobs; working first takes {}, their sum", most, sum),
      say("{} against {}", most, sum));
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::HostAndDevice,
      .name = phrase("Host overlap"),
      .question = phrase("Can the host work while the GPU does?"),
      .explanation = phrase(
          "The host and the GPU are two processors. Host work before the launch delays the kernel, so the times add "
          "up. The same work after the launch runs beside the kernel, and only the longer of the two counts."),
      .guaranteed = phrase("The host is free from the return of the launch until it synchronises."),
      .parameters = {Parameter::number("host_ms", phrase("Host work"), 4, {1, 2, 4, 8}, {1, 1000}, Unit::Time, 1e6),
                     Parameter::number("kernel_ms", phrase("Kernel"), 5, {2, 5}, {1, 1000}, Unit::Time, 1e6)},
      .variants = {{"before", phrase("Host work first")}, {"after", phrase("Launch first")}},
      .present = show,
      .clock = Clock::Stamps,
  };
}

}  // namespace wb::host_overlap
