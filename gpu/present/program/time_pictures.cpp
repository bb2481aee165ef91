#include <algorithm>

#include "gpu/analysis/coverage.h"
#include "gpu/base/text.h"
#include "gpu/present/program/pictures.h"
#include "gpu/present/program_wording.h"

namespace wb {
namespace {

Bars kernelBars(const ProgramDigest& digest) {
  const std::string& measuredOn = digest.result.measuredOn.name;
  const size_t most = measuredOn.empty() ? 8 : 4;
  std::vector<const KernelCost*> kernels;
  kernels.reserve(digest.kernels.size());
  for (const KernelCost& kernel : digest.kernels) kernels.push_back(&kernel);
  Bars bars{measuredOn.empty() ? say("Predicted time of one launch, from the emulated counts")
                               : say("One launch: predicted, and measured on {}", measuredOn)};
  if (kernels.size() > most) {
    bars.title = say("{}: the top {} of {}", bars.title, most, kernels.size());
    std::ranges::stable_sort(kernels, std::greater{}, &KernelCost::predictedNs);
    kernels.resize(most);
  }
  for (const KernelCost* kernel : kernels) {
    const auto mean = [&](Nanoseconds sum) {
      return spreadOf({static_cast<double>(sum) / static_cast<double>(kernel->launches)});
    };
    const std::string name = shortened(kernel->name, 24);
    const std::string limit = describe(kernel->bottleneck);
    bars.bars.push_back(
        {measuredOn.empty() ? name : say("{}, predicted", name), mean(kernel->predictedNs), Ink::Kernel,
         kernel->launches == 1 ? limit : say("mean of {} launches, {}", asCount(kernel->launches), limit)});
    if (kernel->measuredNs > 0)
      bars.bars.push_back({say("{}, measured", name), mean(kernel->measuredNs), kMeasuredBarInk});
  }
  return bars;
}

std::string resourceOf(Bottleneck cause) {
  constexpr std::array names{phrase("The launch itself"),
                             phrase("Device memory"),
                             phrase("L2 cache"),
                             phrase("L1 and shared memory"),
                             phrase("Instructions"),
                             phrase("Double precision"),
                             phrase("Division and special functions"),
                             phrase("Atomics"),
                             phrase("Latency"),
                             phrase("Starting blocks"),
                             phrase("Waiting"),
                             phrase("Host memory")};
  static_assert(names.size() == static_cast<size_t>(kLastBottleneck) + 1);
  return translated(names.at(static_cast<size_t>(cause)));
}

Bars limitBars(const ProgramDigest& digest, const KernelRun& run) {
  constexpr size_t kMostLimits = 4;
  Bars bars{say("What limits {}: the time that each resource alone would need", digest.nameOfKernel(run))};
  for (const auto& [cause, ns] : run.limits) {
    if (bars.bars.size() == kMostLimits) break;
    const bool binds = cause == run.bottleneck;
    bars.bars.push_back({resourceOf(cause), spreadOf({static_cast<double>(ns)}), binds ? Ink::Bad : Ink::Neutral,
                         binds ? say("the limit") : ""});
  }
  if (!bars.bars.empty())
    bars.bars.push_back(
        {say("All together"), spreadOf({static_cast<double>(run.predictedNs)}), Ink::Kernel, say("predicted")});
  return bars;
}

/// From the start of the GPU's first work to the end of its last; 0 if it has none.
Nanoseconds gpuTimeOf(const Variant& variant) {
  Interval all{kMaxTime, 0};
  for (const Span& span : variant.trace.spans) {
    if (span.onGpu()) all = {std::min(all.start, span.start), std::max(all.end, span.end)};
  }
  return std::max<Nanoseconds>(0, all.length());
}

}  // namespace

Picture kernelsPicture(const Spotlight& spot) {
  const ProgramDigest& digest = spot.digest;
  const KernelCost* kernel = &*std::ranges::max_element(digest.kernels, {}, &KernelCost::predictedNs);
  const bool chosen = spot.focus.launch || spot.focus.line > 0;
  const KernelRun* run = chosen ? digest.runOf(spot.launch) : nullptr;
  for (const KernelCost& each : digest.kernels) {
    if (run != nullptr && each.first->signature == run->signature) kernel = &each;
  }
  if (run == nullptr) run = kernel->longest;

  Picture picture{program_picture::kKernels, say("Times"), {}};
  for (const Bars& bars : {kernelBars(digest), limitBars(digest, *run)}) {
    if (!bars.bars.empty()) picture.rows.push_back({{bars}, 1.5 + static_cast<double>(bars.bars.size())});
  }
  const std::string name = shortened(kernel->name, 32);
  const std::string time = run->measuredNs > 0
                               ? say("{} predicted, {} measured", asTime(run->predictedNs), asTime(run->measuredNs))
                               : say("{} predicted", asTime(run->predictedNs));
  picture.headline = chosen || digest.kernels.size() == 1
                         ? say("A launch of {} is {} ({})", name, describe(run->bottleneck), time)
                         : say("Most time goes to {}, which is {} ({})", name, describe(run->bottleneck), time);
  if (!digest.result.measurementProblem.empty())
    picture.rows.push_back(ownRow(Notes{{{say("Not measured"), shortened(digest.result.measurementProblem, 400)}}}));
  return picture;
}

std::optional<std::pair<std::uint32_t, std::uint32_t>> raceOf(const ProgramResult& result, const Finding& finding) {
  if (finding.kind != FindingKind::StreamRace || result.variants.empty()) return std::nullopt;
  std::vector<std::uint32_t> sides;
  for (const FindingPlace& place : finding.places) {
    if (place.span && *place.span < result.variants[0].trace.spans.size() &&
        std::ranges::count(sides, *place.span) == 0)
      sides.push_back(*place.span);
  }
  if (sides.empty()) return std::nullopt;
  return std::pair(sides[0], sides.size() > 1 ? sides[1] : kNone);
}

Timeline timelineOf(const ProgramResult& result) {
  Timeline timeline;
  for (const Variant& variant : result.variants) {
    timeline.entries.push_back({variant.key == ProgramResult::kMeasured ? say("Measured on {}", result.measuredOn.name)
                                                                        : say("Predicted for {}", result.gpu.name),
                                &variant, &result});
  }
  for (const Finding& finding : result.findings) {
    const auto race = raceOf(result, finding);
    if (race) timeline.entries[0].races.push_back(*race);
  }
  return timeline;
}

void openOnGpuWork(Timeline& timeline) {
  Interval work{kMaxTime, 0};
  Nanoseconds end = 0;
  for (const Timeline::Entry& entry : timeline.entries) {
    const Trace& trace = entry.variant->trace;
    end = std::max(end, trace.end());
    for (const Span& span : trace.spans) {
      if (!span.onGpu()) continue;
      work.start = std::min(work.start, span.link == kNone ? span.start : trace.spans[span.link].start);
      work.end = std::max(work.end, span.end);
    }
  }
  timeline.focus = {};
  if (work.end <= work.start || 2 * work.length() > end) return;
  timeline.focus = padded(work, work.length() / 20, end);
}

Picture timelinePicture(const ProgramResult& result) {
  Picture picture{program_picture::kTimeline, say("Timeline"), {{{timelineOf(result)}}}};
  openOnGpuWork(*picture.timeline());
  const Nanoseconds predicted = gpuTimeOf(result.variants[0]);
  const Variant* measured = result.findVariant(ProgramResult::kMeasured);
  if (!picture.timeline()->entries[0].races.empty())
    picture.headline = say("The marked work uses the same memory in no set order");
  else if (measured != nullptr)
    picture.headline = say("From the GPU's first work to its last: {} predicted, {} measured", asTime(predicted),
                           asTime(gpuTimeOf(*measured)));
  else if (predicted > 0)
    picture.headline = say("From the GPU's first work to its last: {} predicted", asTime(predicted));
  return picture;
}

}  // namespace wb
