#include "gpu/experiments/shared/spec.h"

namespace wb::managed_memory {
namespace {

void show(const ExperimentResult& r, Presentation& p) {
  const std::string copies = p.fact("explicit", titleOf(r, "explicit"), totalTime(r, "explicit"), Unit::Time);
  const std::string demand = p.fact("on-demand", titleOf(r, "on-demand"), totalTime(r, "on-demand"), Unit::Time);
  p.fact("kernel", say("Kernel with its data in place"), lengthOf(spanOf(r, "explicit", SpanKind::Kernel)), Unit::Time);
  p.fact("faulting", say("Kernel that faults its data in"), lengthOf(spanOf(r, "on-demand", SpanKind::Kernel)),
         Unit::Time);
  const std::string headline =
      r.findVariant("prefetch") == nullptr
          ? say("Moving pages on demand takes {}, explicit copies {}; this GPU cannot prefetch", demand, copies)
          : say("Moving pages on demand takes {}, prefetching {}, and explicit copies {}", demand,
                p.fact("prefetch", titleOf(r, "prefetch"), totalTime(r, "prefetch"), Unit::Time), copies);
  conclude(p, totalTime(r, "on-demand") > 1.2 * totalTime(r, "explicit"), headline,
           say("{} against {}", demand, copies));
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::Memory,
      .name = phrase("Managed memory"),
      .question = phrase("Where did the copies go with cudaMallocManaged?"),
      .explanation =
          phrase("Managed memory has one address for host and GPU, but its pages still have to move. On demand they "
                 "move after faults, and the time hides inside the kernel and inside the host's next read. A "
                 "prefetch moves them in bulk. Warpboard does not record page moves, so events time the prefetches."),
      .guaranteed = phrase("That both sides see the same data after a synchronisation."),
      .observed = phrase("When pages move, and how fast."),
      .parameters = {Parameter::number("size_mib", phrase("Size"), 16, {4, 16, 64}, {1, 64}, Unit::Bytes, kMiB)},
      .variants = {{"explicit", phrase("Explicit copies")},
                   {"on-demand", phrase("Managed, on demand")},
                   {"prefetch", phrase("Managed, prefetched")}},
      .present = show,
  };
}

}  // namespace wb::managed_memory
