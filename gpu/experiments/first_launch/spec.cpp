#include "gpu/experiments/shared/spec.h"

namespace wb::first_launch {
namespace {

Verdict show(const ExperimentResult& r, Presentation& p) {
  // The marked statements: the context, then each launch.
  const auto statement = [&](const char* variant, int nth) {
    return lengthOf(spanOf(r, variant, SpanKind::Range, nth));
  };
  Bars bars{say("Each in a new process, measured once"), Unit::Time, {}, true};
  const auto add = [&](const char* key, const std::string& label, double time, Ink ink) {
    bars.bars.push_back({label, exactly(time), ink});
    return p.fact(key, label, time, Unit::Time);
  };
  const std::string context = add("context", say("Creating the context"), statement("lazy", 0), Ink::HostWork);
  add("eager-context", say("The same, loading every kernel"), statement("eager", 0), Ink::HostWork);
  const bool ranPtx = r.findVariant("ptx") != nullptr;
  const std::string compiled =
      ranPtx ? add("ptx", say("First launch, compiled from PTX"), statement("ptx", 1), Ink::Kernel) : "";
  const std::string first = add("first", say("First launch, loaded lazily"), statement("lazy", 1), Ink::Kernel);
  add("eager-first", say("First launch, already loaded"), statement("eager", 1), Ink::Kernel);
  const std::string second = add("second", say("Second launch"), statement("lazy", 2), Ink::Good);
  p.picture("costs", say("Costs"), {bars});
  return conclude(statement("lazy", 1) > 2 * statement("lazy", 2),
                  ranPtx ? say("The context takes {}, the first launch {} ({} from PTX), and the second {}", context,
                               first, compiled, second)
                         : say("The context takes {}, the first launch {}, and the second {}. This driver cannot "
                               "compile this build's PTX ({})",
                               context, first, second, shortened(r.text("ptxRefused"))),
                  say("{} against {}", first, second));
}

std::vector<Experiment::Process> processes(const Settings& /*settings*/) {
  return {{{{"CUDA_MODULE_LOADING", "LAZY"}}, true},
          {{{"CUDA_MODULE_LOADING", "EAGER"}}, true},
          {{{"CUDA_MODULE_LOADING", "LAZY"}, {"CUDA_FORCE_PTX_JIT", "1"}, {"CUDA_CACHE_DISABLE", "1"}}, true}};
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::HostAndDevice,
      .name = phrase("The first launch"),
      .question = phrase("Why is the first call so slow?"),
      .explanation =
          phrase("The first call that needs the GPU creates a context. A kernel's code is loaded when it is first "
                 "launched, unless eager loading moves that into the context. If the program holds no machine code for "
                 "this GPU, the driver has to compile its PTX first. So always warm up before you time anything."),
      .observed =
          phrase("All of these times. The driver normally caches compiled PTX; the cache is switched off here."),
      .parameters = {Parameter::number("launches", phrase("Launches"), 3, {3, 10}, {2, 100})},
      .variants = {{"lazy", phrase("Lazy loading")},
                   {"eager", phrase("Eager loading")},
                   {"ptx", phrase("Compiled from PTX")}},
      .present = show,
      .processes = processes,
  };
}

}  // namespace wb::first_launch
