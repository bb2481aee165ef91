#include "gpu/present/trace_presentation.h"

#include "gpu/analysis/overlap.h"
#include "gpu/analysis/summary.h"
#include "gpu/base/text.h"

namespace wb {
namespace {

Table tableOf(std::string title, const std::vector<Summary::Row>& rows) {
  constexpr size_t mostRows = 12;
  Table table{std::move(title), {say("Name"), say("Time"), say("Count"), say("Mean"), say("Min"), say("Max")}};
  for (const Summary::Row& row : rows) {
    if (table.rows.size() == mostRows) break;
    table.rows.push_back(
        {{row.kind == SpanKind::Kernel ? std::string(shortKernelName(row.name)) : translated(row.name),
          asTime(row.total), asCount(row.count), asTime(row.mean()), asTime(row.shortest), asTime(row.longest)}});
  }
  if (rows.size() > mostRows) table.title = say("{}: the top {} of {}", table.title, mostRows, rows.size());
  return table;
}

void addTables(const TimedResult& result, Presentation& p) {
  const Summary summary = summarise(result.variants);
  p.fact("kernels", say("Kernels"), static_cast<double>(summary.kernels), Unit::Count);
  p.fact("memcpys", say("Copies"), static_cast<double>(summary.memcpys), Unit::Count);
  p.fact("calls", say("API calls"), static_cast<double>(summary.runtimeCalls + summary.driverCalls), Unit::Count);
  p.picture("work", say("GPU work"), {tableOf(say("Kernels, copies and memsets"), summary.work)});
  p.picture("calls", say("API calls"), {tableOf(say("API calls"), summary.calls)});
  Table mistakes{say("Classic mistakes"), {say("Found"), say("Count"), say("Usual fix")}};
  for (const Mistake& mistake : findMistakes(result.variants.back().trace))
    mistakes.rows.push_back({{mistake.description, asCount(mistake.count), mistake.fix}, Ink::Bad});
  if (mistakes.rows.empty()) mistakes.rows.push_back({{say("None"), "", ""}, Ink::Good});
  p.picture("mistakes", say("Mistakes"), {mistakes});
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

struct Totals {
  std::string time, busy, overlapped;
};

Totals addTotals(const Variant& variant, Presentation& p) {
  const Overlap overlap = overlapOf(variant.trace);
  Totals totals;
  totals.time = p.fact("total", variant.clock == Clock::Model ? say("Predicted total") : say("Total"),
                       totalOf(variant).median, Unit::Time);
  totals.busy = p.fact("busy", say("GPU busy"), overlap.share(overlap.gpuBusy), Unit::Share);
  p.fact("idle", say("GPU idle"), static_cast<double>(overlap.total - overlap.gpuBusy), Unit::Time);
  totals.overlapped = p.fact("overlap", say("Work overlaps"), overlap.share(overlap.overlapped), Unit::Share);
  return totals;
}

void presentMeasured(const TimedResult& result, Presentation& p) {
  const auto [time, busy, overlapped] = addTotals(result.variants.back(), p);
  p.headline = say("{} in all, with the GPU busy for {} of it and work overlapping for {}", time, busy, overlapped);
  addTables(result, p);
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
