#include "gpu/experiments/shared/spec.h"

namespace wb::thrust_vectors {
namespace {

Verdict show(const ExperimentResult& r, Presentation& p) {
  const auto count = [&](const char* variant, Action action) {
    return static_cast<double>(std::ranges::count(r.variant(variant).trace.spans, action, &Span::action));
  };
  const std::string copies =
      p.fact("copies", say("Copies in three statements"), count("device-vector", Action::Copy), Unit::Count);
  const std::string waits =
      p.fact("waits", say("Waits in three statements"), count("device-vector", Action::SyncStream), Unit::Count);
  const std::string peek =
      p.fact("peek", say("Reading one element"), totalTime(r, "elements") / r.median("peeks"), Unit::Time);
  p.fact("device-vector", titleOf(r, "device-vector"), totalTime(r, "device-vector"), Unit::Time);
  p.fact("universal-vector", titleOf(r, "universal-vector"), totalTime(r, "universal-vector"), Unit::Time);
  addTimeline(r, p, {"device-vector", "universal-vector"});
  p.picture("elements", say("Element by element"), {timelineOf(r, {"elements"})}).headline =
      say("Reading {} elements one by one makes {} copies, at {} for each element", asCount(r.median("peeks")),
          asCount(count("elements", Action::Copy)), peek);
  return conclude(
      count("device-vector", Action::Copy) > 0 && count("device-vector", Action::SyncStream) > 0,
      say("Three Thrust statements hide {} copies and {} waits; reading one element of a device_vector takes {}",
          copies, waits, peek),
      say("the three statements made {} copies and {} waits", copies, waits));
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::HostAndDevice,
      .name = phrase("Thrust"),
      .question = phrase("What does Thrust do behind a simple statement?"),
      .explanation = phrase(
          "Assigning a host_vector to a device_vector is a copy from pageable memory. An algorithm waits for its "
          "kernel, and a reduction also allocates, downloads and frees. Indexing a device_vector is a whole copy and "
          "wait for one element. A universal_vector makes no copy calls: the driver moves its pages."),
      .observed = phrase("The exact calls, which depend on the version of Thrust."),
      .parameters = {Parameter::number("size_mib", phrase("Size"), 4, {1, 4, 16, 64}, {1, 64}, Unit::Bytes, kMiB)},
      .variants = {{"device-vector", "device_vector"},
                   {"elements", phrase("32 elements, one by one")},
                   {"universal-vector", "universal_vector"}},
      .present = show,
  };
}

}  // namespace wb::thrust_vectors
