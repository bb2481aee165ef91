#include "app/cli/console.h"
#include "app/cli/reading_commands.h"
#include "gpu/analysis/overlap.h"
#include "gpu/analysis/summary.h"
#include "gpu/base/json.h"
#include "gpu/engine/engine.h"
#include "gpu/present/program_report.h"

namespace wb {
namespace {

void printTable(const std::string& title, const std::vector<Summary::Row>& rows) {
  if (rows.empty()) return;
  double all = 0;
  for (const Summary::Row& row : rows) all += static_cast<double>(row.total);
  constexpr const char* layout = "{:>7} {:>9} {:>9} {:>9} {:>9} {:>9}  {}\n";
  print("\n");
  print(layout, "", say("Time"), say("Count"), say("Mean"), say("Min"), say("Max"), title);
  for (const Summary::Row& row : rows) {
    print(layout, formatted(static_cast<double>(row.total) / std::max(1.0, all), Unit::Share), asTime(row.total),
          asCount(row.count), asTime(row.mean()), asTime(row.shortest), asTime(row.longest), shortened(row.name, 100));
  }
}

Json jsonOf(const std::vector<Summary::Row>& rows) {
  Json json = Json::array();
  for (const Summary::Row& row : rows) {
    json.push_back({{"name", row.name},
                    {"count", row.count},
                    {"total_ns", row.total},
                    {"mean_ns", row.mean()},
                    {"min_ns", row.shortest},
                    {"max_ns", row.longest}});
  }
  return json;
}

/// Every figure is a sum over the variants, which ran one after the other.
Json figuresOf(std::span<const Variant> variants) {
  const Summary summary = summarise(variants);
  Nanoseconds overlapped = 0;
  Nanoseconds idle = 0;
  Json mistakes = Json::array();
  for (const Variant& variant : variants) {
    const Overlap overlap = overlapOf(variant.trace);
    overlapped = std::min(kMaxTime, overlapped + overlap.overlapped);
    idle = std::min(kMaxTime, idle + overlap.total - overlap.gpuBusy);
    for (const Mistake& mistake : findMistakes(variant.trace))
      mistakes.push_back(
          {{"kind", mistake.key}, {"count", mistake.count}, {"fix", mistake.fix}, {"variant", variant.key}});
  }
  return {{"kernels", summary.kernels},
          {"memcpys", summary.memcpys},
          {"memsets", summary.memsets},
          {"runtime_calls", summary.runtimeCalls},
          {"driver_calls", summary.driverCalls},
          {"streams", summary.streams},
          {"kernel_ns", summary.kernelTime},
          {"total_ns", summary.total},
          {"overlap_ns", overlapped},
          {"gpu_idle_ns", idle},
          {"gpu_work", jsonOf(summary.work)},
          {"api_calls", jsonOf(summary.calls)},
          {"mistakes", mistakes}};
}

void printAsJson(const Result& result) {
  const auto* timed = result.as<TimedResult>();
  const std::span<const Variant> variants = timed != nullptr ? timed->variants : std::span<const Variant>();
  // A prediction that stands before a measurement is never added to it.
  const bool mixed =
      variants.size() > 1 && variants.front().clock == Clock::Model && variants.back().clock != Clock::Model;
  const Json whole = figuresOf(variants.subspan(mixed ? 1 : 0));
  Json json = whole;
  const Provenance& source = result.provenance();
  json.update({{"origin", keyOf(source.origin)},
               {"gpu", source.gpu.name},
               {"warnings", source.warnings},
               {"variants", Json::array()}});
  for (const Variant& variant : variants)
    json["variants"].emplace_back(variants.size() == 1 ? whole : figuresOf({&variant, 1}))["key"] = variant.key;
  print("{}\n", dumped(json, 2));
}

}  // namespace

void printSummary(const ResultPtr& result, Output output) {
  if (output == Output::Json) return printAsJson(*result);
  const Presentation shown = present(result);
  print("{}\n{}\n", shown.headline, shortened(shown.provenance, 200));
  for (const Timeline::Entry& timed : shown.timed) {
    if (shown.timed.size() > 1) print("\n── {}: {}\n", shortened(timed.title), describeTimes(*timed.variant));
    const Summary summary = summarise({timed.variant, 1});
    printTable(say("GPU work"), summary.work);
    printTable(say("API calls"), summary.calls);
    for (const Mistake& mistake : findMistakes(timed.variant->trace))
      print("\n{} ({}). {}\n", mistake.description, asCount(mistake.count), mistake.fix);
  }
  if (const auto* program = result->as<ProgramResult>()) return print("\n{}", reportOf(*program));
  for (const std::string& warning : shown.source.warnings) tell(shortened(warning, 300));
}

}  // namespace wb
