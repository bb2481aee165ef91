#include "gpu/experiments/shared/spec.h"

namespace wb::errors {
namespace {

Verdict show(const ExperimentResult& r, Presentation& p) {
  const std::string limit = p.fact("limit", say("Largest blockDim.z"), r.median("limit"), Unit::Count);
  Table steps{say("What each call returned, in a process of its own"), {say("Step"), say("Call"), say("Returned")}};
  const auto add = [&](std::string step, std::string call, const char* key) {
    steps.rows.push_back(
        {{std::move(step), std::move(call), r.text(key)}, r.text(key) == "cudaSuccess" ? Ink::Good : Ink::Bad});
  };
  add(say("Launch a block {} deep", r.number("block_z")), "cudaGetLastError", "configured");
  add(say("Carry on"), "cudaDeviceSynchronize", "afterConfigured");
  add(say("Launch a store to a null pointer"), "cudaGetLastError", "launched");
  add(say("Wait for it"), "cudaDeviceSynchronize", "synchronised");
  add(say("Clear the error and carry on"), "cudaMalloc", "allocated");
  add(say("Reset this process's context"), "cudaDeviceReset", "reset");
  add(say("Try again"), "cudaMalloc", "allocatedAgain");
  p.picture("steps", say("Steps"), {steps});
  p.picture("timeline", say("Timeline"), {timelineOf(r)}).headline =
      say("The faulty launch returns {}; the synchronisation after it returns {}", shortened(r.text("launched")),
          shortened(r.text("synchronised")));
  return conclude(
      r.text("launched") == "cudaSuccess" && r.text("synchronised") != "cudaSuccess" &&
          r.text("allocated") != "cudaSuccess",
      r.text("configured") == "cudaSuccess"
          ? say("A block {} deep is allowed; an illegal address is reported only by a later call, and then stays",
                r.number("block_z"))
          : say("A block deeper than {} is refused at once; an illegal address is reported only by a later call, "
                "and then stays",
                limit),
      say("the launch returned {}, the synchronisation {} and the next call {}", shortened(r.text("launched")),
          shortened(r.text("synchronised")), shortened(r.text("allocated"))));
}

std::vector<Experiment::Process> processes(const Settings& /*settings*/) { return {{{}, true}}; }

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::HostAndDevice,
      .name = phrase("Errors"),
      .question = phrase("When does CUDA report a mistake?"),
      .explanation =
          phrase("A bad launch configuration is found on the host, reported by the next cudaGetLastError, and does no "
                 "harm. A fault inside a kernel happens after the launch has returned, so some later call reports it. "
                 "From then on the context is lost, and calls keep failing. cudaDeviceReset destroys this process's "
                 "context and what cudaMalloc gave it; other processes are not touched."),
      .guaranteed = phrase("After an illegal address, only a new process is certain to work."),
      .observed = phrase("Whether the same process can go on after cudaDeviceReset."),
      .myths = {{phrase("A block may have 1024 threads in any dimension."), phrase("The limit in z is 64.")}},
      .parameters = {Parameter::number("block_z", "blockDim.z", 1024, {64, 65, 1024}, {1, 1024})},
      .variants = {{"configuration", phrase("A bad configuration")},
                   {"address", phrase("An illegal address")},
                   {"reset", "cudaDeviceReset"}},
      .present = show,
      .processes = processes,
  };
}

}  // namespace wb::errors
