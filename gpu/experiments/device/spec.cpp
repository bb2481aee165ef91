#include <cmath>

#include "gpu/experiments/shared/spec.h"

namespace wb::device {
namespace {

/// Float32 cores per SM; 0 for a compute capability that this table does not know.
int coresPerSm(int major, int minor) {
  switch (major) {
    case 5: return 128;
    case 6:
    case 8: return minor == 0 ? 64 : 128;
    case 7: return 64;
    case 9:
    case 10:
    case 11:
    case 12: return 128;
    default: return 0;
  }
}

Verdict show(const ExperimentResult& r, Presentation& p) {
  const auto whole = [&](const char* key) { return static_cast<int>(std::clamp(r.median(key), 0.0, 1e9)); };
  const auto version = [&](const char* key) { return fmt::format("{}.{}", whole(key) / 1000, whole(key) % 1000 / 10); };
  const auto count = [&](const char* key) { return asCount(r.median(key)); };
  const double cores = r.median("sms") * coresPerSm(whole("major"), whole("minor"));
  // Machine code runs on its own major version, from its minor version up.
  const bool native = std::ranges::any_of(r.values("builtFor"), [&](double built) {
    return std::llround(built) / 100 == whole("major") && std::llround(built) % 100 / 10 <= whole("minor");
  });
  const std::string flops = p.fact("flops", say("Measured float peak"), r.median("peakFlops"), Unit::Flops);
  const std::string bandwidth =
      p.fact("bandwidth", say("Measured memory bandwidth"), r.median("peakBandwidth"), Unit::Bandwidth);
  const std::string sms = p.fact("sms", say("SMs"), r.median("sms"), Unit::Count);

  p.picture(
      "device", say("Device"),
      {Table{say("Hardware and software"),
             {},
             {{{say("Compute capability"), fmt::format("{}.{}", whole("major"), whole("minor"))}},
              {{say("Float cores"), cores > 0 ? asCount(cores) : say("unknown")}},
              {{say("Memory"), asBytes(r.median("memoryBytes"))}},
              {{say("L2 cache"), asBytes(r.median("l2Bytes"))}},
              {{say("Copy engines"), count("copyEngines")}},
              {{say("CUDA of the driver / runtime"), version("driver") + " / " + version("runtime")}},
              {{say("Machine code in this build"), native ? say("yes") : say("no, compiled from PTX")}}}},
       Table{
           say("Limits"),
           {},
           {{{say("Threads per block"), count("threadsPerBlock")}},
            {{say("Block dimensions"), fmt::format("{} × {} × {}", whole("blockX"), whole("blockY"), whole("blockZ"))}},
            {{say("Threads per SM"), count("threadsPerSm")}},
            {{say("Blocks per SM"), count("blocksPerSm")}},
            {{say("Registers per SM"), count("registersPerSm")}},
            {{say("Shared memory per SM"), asBytes(r.median("sharedPerSm"))}},
            {{say("Shared memory per block, with opt-in"), asBytes(r.median("sharedPerBlock"))}}}}});
  const auto beside = [](std::string title, Unit unit, double calculated, double measured) {
    Bars bars{std::move(title), unit, {{say("Measured"), exactly(measured)}}};
    if (calculated > 0) bars.bars.push_back({say("Calculated peak"), exactly(calculated), Ink::Neutral});
    return bars;
  };
  // A core does a multiply and an add per cycle, and memory transfers on both edges of its clock.
  const double mostFlops = 2 * cores * r.median("clockKhz") / 1e6;
  const double mostBandwidth = 2 * r.median("memoryClockKhz") / 1e6 * r.median("busBits") / 8;
  p.below({beside(say("Float arithmetic"), Unit::Flops, mostFlops, r.median("peakFlops")),
           beside(say("Memory bandwidth"), Unit::Bandwidth, mostBandwidth, r.median("peakBandwidth"))},
          0.5);
  if (mostBandwidth > 0)
    p.fact("reached", say("Share of the calculated bandwidth"), r.median("peakBandwidth") / mostBandwidth, Unit::Share);
  const bool nearPeaks = r.median("peakFlops") > mostFlops / 2 && r.median("peakBandwidth") > mostBandwidth / 2;
  return {nearPeaks, nearPeaks ? say("{}: {} SMs, measured at {} and {}", r.gpu.name, sms, flops, bandwidth)
                               : say("{}: {} SMs, measured at only {} and {}. It may be busy, shared or throttled",
                                     r.gpu.name, sms, flops, bandwidth)};
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::Device,
      .name = phrase("Device"),
      .question = phrase("What can this GPU do?"),
      .explanation = phrase("The limits come from the driver. Cores are not reported by CUDA: they come from a table "
                            "by compute capability. The calculated peaks follow from the clocks; the measured ones "
                            "from a kernel of multiply-adds and a large device-to-device copy."),
      .present = show,
  };
}

}  // namespace wb::device
