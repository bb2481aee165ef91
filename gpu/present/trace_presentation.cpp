#include "gpu/present/trace_presentation.h"

#include "gpu/analysis/alongside.h"
#include "gpu/analysis/overlap.h"
#include "gpu/analysis/summary.h"
#include "gpu/analysis/verdict_wording.h"
#include "gpu/base/text.h"

namespace wb {
namespace {

Table tableOf(std::string title, const std::vector<Summary::Row>& rows) {
  constexpr size_t mostRows = 12;
  Table table{std::move(title), {say("Name"), say("Time"), say("Count"), say("Mean"), say("Min"), say("Max")}};
  for (const Summary::Row& row : rows) {
    if (table.rows.size() == mostRows) break;
    table.rows.push_back({{row.label, asTime(row.total), asCount(row.count), asTime(row.mean()), asTime(row.shortest),
                           asTime(row.longest)}});
  }
  if (rows.empty()) table.rows.push_back({{say("None in this trace")}});
  if (rows.size() > mostRows) table.title = say("{}: the top {} of {}", table.title, mostRows, rows.size());
  return table;
}

/// A fix is safe only with all of its words, which no cell has room for.
Table tableOf(std::string title, const std::vector<Change>& changes, const Trace& trace, Interval part) {
  Table table{std::move(title), {say("Found"), say("Count"), say("Costs up to"), say("Worst at")}};
  for (const Change& change : changes) {
    table.rows.push_back({{change.finding, asCount(change.cost.count), asTime(change.cost.time),
                           asMoment(change.cost.worst.start, part)},
                          Ink::Bad});
    if (const std::uint32_t line = trace.spans[change.cost.span].line; line != 0)
      table.rows.back().cells.back() = say("Line {}", line);
  }
  if (changes.empty()) table.rows.push_back({{say("None that costs 1% of the time")}, Ink::Good});
  return table;
}

Bars barsOf(const RunVerdict& verdict) {
  constexpr std::array inks{Ink::Upload, Ink::Kernel, Ink::Communication, Ink::Upload};
  Bars bars{say("The GPU's time")};
  for (const Use use : visibleUses(verdict)) {
    const auto time = static_cast<double>(verdict.devices[verdict.busiest][use].time);
    bars.bars.push_back(
        {nameOf(use), {time, time, time, 1}, use <= Use::Copies ? inks.at(static_cast<size_t>(use)) : Ink::Neutral});
  }
  return bars;
}

void addTables(const TimedResult& result, const Summary& summary, const RunVerdict& verdict, Presentation& p) {
  const Trace& trace = result.variants.back().trace;
  p.fact("kernels", say("Kernels"), static_cast<double>(summary.kernels), Unit::Count);
  p.fact("memcpys", say("Copies"), static_cast<double>(summary.memcpys), Unit::Count);
  p.fact("calls", say("API calls"), static_cast<double>(summary.runtimeCalls + summary.driverCalls), Unit::Count);
  p.picture("work", say("GPU work"), {tableOf(say("Kernels, copies and memsets"), summary.work)});
  p.picture("calls", say("API calls"), {tableOf(say("API calls"), summary.calls)});
  Table mistakes = tableOf(say("Classic mistakes"), verdict.mistakes, trace, verdict.part);
  if (verdict.devices.empty()) mistakes.rows = {{{say("Not known without GPU records")}}};
  p.picture("mistakes", say("Mistakes"), {mistakes});
  if (visibleUses(verdict).empty()) return;
  p.picture("verdict", say("Verdict"), {barsOf(verdict)});
  p.below({tableOf(say("What would gain most"), verdict.changes, trace, verdict.part)}, 0.8);
}

std::string titleOf(const Variant& variant) {
  if (variant.key == ScenarioResult::kPredicted) return say("Predicted");
  return variant.key == ScenarioResult::kMeasured ? say("Measured") : variant.key;
}

void addTimeline(const TimedResult& result, const std::string& detail, Presentation& p) {
  if (result.variants.empty()) failForLackOf("variants");
  Timeline timeline;
  for (const Variant& variant : result.variants) timeline.entries.push_back({titleOf(variant), &variant, &result});
  p.setTimedSource(result, timeline, detail);
  p.picture("timeline", say("Timeline"), {timeline});
}

struct TraceTotals {
  std::string time, busy, overlapped;
};

TraceTotals addTotals(const Variant& variant, Presentation& p) {
  const Overlap overlap = overlapOf(variant.trace);
  TraceTotals totals;
  totals.time = p.fact("total", variant.clock == Clock::Model ? say("Predicted total") : say("Total"),
                       totalOf(variant).median, Unit::Time);
  totals.busy = p.fact("busy", say("GPU busy"), overlap.share(overlap.gpuBusy), Unit::Share);
  p.fact("idle", say("GPU idle"), static_cast<double>(overlap.total - overlap.gpuBusy), Unit::Time);
  totals.overlapped = p.fact("overlap", say("Work overlaps"), overlap.share(overlap.overlapped), Unit::Share);
  return totals;
}

RunVerdict addReport(const TimedResult& result, Presentation& p) {
  const Variant& variant = result.variants.back();
  RunVerdict verdict = verdictOf(variant.trace, judgedPartOf(result, variant));
  p.report = reportOf(variant.trace, verdict);
  return verdict;
}

/// Opens on the judged part and the launch that began it, where the rest would take a tenth of the width.
void leaveOutStartUp(const Trace& trace, Interval part, Presentation& p) {
  if (part.length() == 0 || 10 * part.length() > 9 * trace.end()) return;
  p.pictures.front().timeline()->focus = padded(part, part.length() / 40, trace.end());
  p.subtitle = say("The GPU's work: {} to {} of {}", asMoment(part.start, part), asMoment(part.end, part),
                   asMoment(trace.end(), part));
}

void presentMeasured(const TimedResult& result, Presentation& p) {
  const Variant& variant = result.variants.back();
  auto summary = alongside(variant.trace, [&] { return summarise(result.variants); });
  const RunVerdict verdict = addReport(result, p);
  p.headline = headlineOf(variant.trace, verdict);
  p.fact("total", say("Total"), totalOf(variant).median, Unit::Time);
  if (!verdict.devices.empty()) {
    const DeviceUse& gpu = verdict.devices[verdict.busiest];
    p.fact("judged", say("Without start-up"), static_cast<double>(verdict.part.length()), Unit::Time);
    p.fact("busy", say("GPU busy"), verdict.share(gpu.busy), Unit::Share);
    p.fact("idle", say("GPU idle"), static_cast<double>(verdict.part.length() - gpu.busy), Unit::Time);
    p.fact("overlap", say("Work overlaps"), verdict.share(gpu.overlapped), Unit::Share);
    leaveOutStartUp(variant.trace, verdict.part, p);
  }
  addTables(result, summary.get(), verdict, p);
}

}  // namespace

void present(const TraceResult& result, Presentation& presentation) {
  presentation.title = result.title;
  addTimeline(result, {}, presentation);
  presentMeasured(result, presentation);
}

void present(const ScenarioResult& result, Presentation& presentation) {
  presentation.name = "scenario";
  presentation.title = result.title.empty() ? say("Sandbox") : result.title;
  addTimeline(result, result.predictedFor.empty() ? "" : say("prediction for {}", result.predictedFor), presentation);
  const Variant* predicted = result.findVariant(ScenarioResult::kPredicted);
  if (predicted == nullptr) return presentMeasured(result, presentation);

  const Variant& last = result.variants.back();
  const RunVerdict verdict = addReport(result, presentation);
  if (!verdict.devices.empty())
    presentation.report.insert(presentation.report.begin(), {say("Verdict"), {{headlineOf(last.trace, verdict)}}});
  const auto [time, busy, overlapped] = addTotals(last, presentation);
  if (last.clock == Clock::Model) {
    presentation.headline =
        say("Predicted: {}, with the GPU busy for {} of it and work overlapping for {}", time, busy, overlapped);
    return;
  }
  const double expected = totalOf(*predicted).median;
  presentation.headline =
      say("Measured: {}. The prediction of {} is off by {}", time,
          presentation.fact("predicted", say("Predicted total"), expected, Unit::Time),
          presentation.fact("error", say("Error"), std::abs(expected / totalOf(last).median - 1), Unit::Share));
}

}  // namespace wb
