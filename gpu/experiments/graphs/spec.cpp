#include "gpu/experiments/shared/spec.h"

namespace wb::graphs {
namespace {

Verdict show(const ExperimentResult& r, Presentation& p) {
  const double kernels = r.number("kernels");
  const double gain = totalTime(r, "launches") / totalTime(r, "graph");
  const std::string each =
      p.fact("launches", say("Per kernel, launched singly"), totalTime(r, "launches") / kernels, Unit::Time);
  const std::string inGraph =
      p.fact("graph", say("Per kernel, in a graph"), totalTime(r, "graph") / kernels, Unit::Time);
  return conclude(gain > 1.1,
                  say("One graph runs {} tiny kernels {} sooner: {} each instead of {}", asCount(kernels),
                      p.fact("speedup", say("Speed-up"), gain, Unit::Ratio), inGraph, each),
                  say("{} against {}", inGraph, each));
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::Streams,
      .name = phrase("Graphs"),
      .question = phrase("What if the kernels are shorter than their launches?"),
      .explanation = phrase(
          "Each launch costs the host a few microseconds. With tiny kernels the GPU spends most of its time waiting "
          "for the next one. A graph is captured and prepared once, and then one call hands the whole sequence to the "
          "GPU. Here the kernels note their own times, since tracing would cost as much as they do."),
      .guaranteed = phrase("A captured graph keeps the order of its stream."),
      .observed = phrase("The cost per kernel."),
      .parameters = {Parameter::number("kernels", phrase("Kernels"), 50, {10, 50, 200, 1000}, {1, 2000})},
      .variants = {{"launches", phrase("One launch per kernel")}, {"graph", phrase("One graph launch")}},
      .present = show,
      .clock = Clock::Stamps,
  };
}

}  // namespace wb::graphs
