#include "gpu/engine/program_measurement.h"

#include <map>
#include <ranges>

#include "gpu/base/text.h"
#include "gpu/emulator/toolchain/gpu_run.h"
#include "gpu/engine/program_trace.h"
#include "gpu/platform/host.h"

namespace wb {
namespace {

constexpr size_t kMostMeasuredSpans = 200'000;

/// Leaves out CUDA's start-up, as the prediction does, and what is past the limit. Gives whether anything was.
bool trimToProgram(Trace& trace) {
  std::vector<Span>& spans = trace.spans;
  const auto mark =
      std::ranges::find_if(spans, [&](const Span& span) { return trace.nameOf(span) == emulator::kEndOfStartUp; });
  // The program's own static constructors come earlier, and what they gave the GPU belongs in the picture.
  if (mark != spans.end() && std::none_of(spans.begin(), mark, [](const Span& span) {
        return span.action == Action::Launch || span.action == Action::Copy;
      })) {
    const Nanoseconds ready = mark->end;
    const auto first = std::find_if(mark + 1, spans.end(), [&](const Span& span) { return span.start >= ready; });
    const auto dropped = static_cast<std::uint32_t>(first - spans.begin());
    spans.erase(spans.begin(), first);
    for (Span& span : spans) span.link = span.link == kNone || span.link < dropped ? kNone : span.link - dropped;
  }
  const bool tooMany = spans.size() > kMostMeasuredSpans;
  if (tooMany) spans.resize(kMostMeasuredSpans);
  const Nanoseconds origin = spans.empty() ? 0 : spans.front().start;
  for (Span& span : spans) {
    span.start -= origin;
    span.end -= origin;
    if (span.link >= spans.size()) span.link = kNone;
  }
  return tooMany;
}

/// Calls `pair(ours, theirs)` for the items of each group that has equally many on both sides.
template <typename Key>
void pairInOrder(const std::map<Key, std::vector<size_t>>& ours, const std::map<Key, std::vector<size_t>>& theirs,
                 const std::function<void(size_t, size_t)>& pair) {
  for (const auto& [key, items] : ours) {
    const auto other = theirs.find(key);
    if (other == theirs.end() || other->second.size() != items.size()) continue;
    for (size_t at = 0; at < items.size(); ++at) pair(items[at], other->second[at]);
  }
}

/// Work in different streams need not start in its order of issue.
template <typename Key>
void sortByIssue(std::map<Key, std::vector<size_t>>& groups, const Trace& trace) {
  for (std::vector<size_t>& spans : groups | std::views::values)
    std::ranges::stable_sort(spans, {}, [&](size_t index) { return trace.spans[index].link; });
}

/// Toolkits name a launch's call differently, so launches go by their action. Other calls go by their name.
std::map<std::string, std::vector<size_t>> callsByKind(const Trace& trace) {
  std::map<std::string, std::vector<size_t>> calls;
  for (size_t index = 0; index < trace.spans.size(); ++index) {
    const Span& span = trace.spans[index];
    if (span.kind != SpanKind::RuntimeCall) continue;
    const std::string& name = trace.nameOf(span);
    calls[span.action == Action::Launch ? "" : name.substr(0, name.find('_'))].push_back(index);
  }
  return calls;
}

void copyLines(const Trace& predicted, Trace& measured) {
  pairInOrder(callsByKind(predicted), callsByKind(measured),
              [&](size_t from, size_t to) { measured.spans[to].line = predicted.spans[from].line; });
  for (Span& span : measured.spans) {
    if (span.isQueued() && span.link != kNone) span.line = measured.spans[span.link].line;
  }
}

/// The driver numbers streams from 7 or so, and the findings from 1. Each takes the name that its work's line has.
void copyStreamNames(const Trace& predicted, Trace& measured) {
  std::map<std::uint32_t, std::vector<size_t>> ours, theirs;
  const auto workByLine = [](const Trace& trace, auto& byLine) {
    for (size_t index = 0; index < trace.spans.size(); ++index) {
      if (trace.spans[index].onGpu() && trace.spans[index].line > 0) byLine[trace.spans[index].line].push_back(index);
    }
    sortByIssue(byLine, trace);
  };
  workByLine(predicted, ours);
  workByLine(measured, theirs);
  pairInOrder(ours, theirs, [&](size_t from, size_t to) {
    measured.streams[measured.spans[to].stream].name = predicted.streams[predicted.spans[from].stream].name;
  });
}

void timeLaunches(ProgramResult& result, const Trace& measured) {
  std::map<std::pair<std::string_view, std::uint64_t>, std::vector<size_t>> launches, kernels;
  for (size_t launch = 0; launch < result.launches.size(); ++launch) {
    const KernelRun& run = result.kernels[result.launches[launch]];
    launches[{shortKernelName(run.signature), std::uint64_t{run.grid[0]} * run.grid[1] * run.grid[2]}].push_back(
        launch);
  }
  for (size_t index = 0; index < measured.spans.size(); ++index) {
    const Span& span = measured.spans[index];
    if (span.kind == SpanKind::Kernel && !span.has(Span::WholeGraph))
      kernels[{shortKernelName(measured.nameOf(span)), span.amount}].push_back(index);
  }
  sortByIssue(kernels, measured);

  result.measuredLaunchNs.assign(result.launches.size(), 0);
  std::vector<std::vector<double>> times(result.kernels.size());
  pairInOrder(launches, kernels, [&](size_t launch, size_t span) {
    result.measuredLaunchNs[launch] = measured.spans[span].duration();
    times[result.launches[launch]].push_back(static_cast<double>(measured.spans[span].duration()));
  });
  for (size_t index = 0; index < times.size(); ++index)
    result.kernels[index].measuredNs = static_cast<Nanoseconds>(spreadOf(times[index]).median);
  if (std::ranges::count(result.measuredLaunchNs, 0) > 0)
    result.warnings.push_back(
        say("Some launches have no measured time: the GPU's trace does not list them one for one"));
}

/// Why the program must not or cannot go to the GPU; empty when it can.
std::string reasonNotToMeasure(const ProgramResult& result, const Greeting& machine) {
  if (result.ending == Ending::NotCompiled) return say("The program was not measured, since it does not compile");
  if (result.ending != Ending::Exited)
    return say("The program was not run on the GPU, since it did not reach its end in the emulator");
  if (result.variants.empty()) return say("The program was not measured, since it does not use the GPU");
  if (machine.gpus.empty()) return say("There is no GPU to measure on: {}", machine.problem);
  return {};
}

/// Gives the problem, if any.
std::string measureInto(ProgramResult& result, const emulator::CheckRequest& request, int gpu, const Monitor& monitor) {
  const Tracer tracer;
  const ProgramResult run = emulator::runOnGpu(request, gpu, tracer.environment(), monitor);
  if (run.ending != Ending::Exited) return say("The measurement on the GPU failed: {}", run.endingMessage.shown());
  TraceResult traced = tracer.read(ProgramResult::kMeasured);
  if (traced.gpu.name.empty() || traced.variants[0].trace.spans.empty()) {
    return traced.warnings.empty() ? say("The measurement on the GPU failed: nothing was recorded")
                                   : say("The measurement on the GPU failed: {}", traced.warnings[0]);
  }
  if (run.exitStatus != result.exitStatus) {
    result.warnings.push_back(say("The program exited with status {} on the GPU, and with {} when emulated",
                                  run.exitStatus, result.exitStatus));
  }
  traced.gpu.driver = nvidiaDriverVersion();
  addMeasurement(result, std::move(traced));
  return {};
}

}  // namespace

void addMeasurement(ProgramResult& result, TraceResult traced) {
  Variant measured = std::move(traced.variants.at(0));
  measured.key = ProgramResult::kMeasured;
  timeLaunches(result, measured.trace);
  if (trimToProgram(measured.trace))
    result.warnings.push_back(say("The measured timeline shows only its first {} spans", asCount(kMostMeasuredSpans)));
  measured.traced = spreadOf({static_cast<double>(measured.trace.end())});
  if (!result.variants.empty()) {
    copyLines(result.variants[0].trace, measured.trace);
    copyStreamNames(result.variants[0].trace, measured.trace);
  }
  result.variants.push_back(std::move(measured));
  result.measuredOn = traced.gpu;
  addMissing(result.warnings, traced.warnings);
}

ProgramResult checkAndMeasure(emulator::CheckRequest request, const Greeting& machine, int gpu,
                              const Monitor& monitor) {
  if (!request.input) request.input = readPipedInput(64 * kMiB);  // Both runs read it.
  const Nanoseconds started = hostNow();
  ProgramResult result = emulator::checkProgram(request, monitor);
  result.measurementProblem = reasonNotToMeasure(result, machine);
  if (!result.measurementProblem.empty()) return result;

  constexpr double leastSeconds = 0.001;
  request.limits.seconds =
      std::max(leastSeconds, request.limits.seconds - static_cast<double>(hostNow() - started) / kSecond);
  request.onOutput = request.onErrorOutput = {};
  try {
    result.measurementProblem = measureInto(result, request, gpu, monitor);
  } catch (const Cancelled&) {
    throw;
  } catch (const std::runtime_error& error) {
    result.measurementProblem = say("The measurement on the GPU failed: {}", error.what());
  }
  return result;
}

}  // namespace wb
