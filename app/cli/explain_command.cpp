#include <utility>

#include "app/cli/console.h"
#include "app/cli/reading_commands.h"
#include "gpu/analysis/alongside.h"
#include "gpu/analysis/verdict_wording.h"
#include "gpu/analysis/wording.h"
#include "gpu/base/json.h"
#include "gpu/engine/engine.h"

namespace wb {
namespace {

/// Written piece by piece: a tree of a million waits would take gigabytes.
class ExplanationWriter {
 public:
  ExplanationWriter(const TimedResult& result, Interval range) : result_(result), range_(range) {
    for (const Variant& variant : result.variants) {
      explanations_.push_back(explain(variant.trace, result.gpu, range.end));
      std::erase_if(explanations_.back().criticalPath,
                    [&](std::uint32_t span) { return !touches(variant.trace.spans[span], range); });
      labels_.emplace_back(variant.trace);
    }
  }

  void printJson() {
    fmt::print(R"({{"origin":"{}","warnings":{},"waits":[)", keyOf(result_.origin), dumped(result_.warnings));
    for (size_t v = 0; v < explanations_.size(); ++v) {
      const Trace& trace = result_.variants[v].trace;
      std::array<std::string, kRemedyCount> fixes;
      for (size_t i = 0; i < kRemedyCount; ++i)
        fixes[i] = dumped(fixFor(static_cast<Remedy>(i), trace.framework).text());
      for (std::uint32_t span = 0; span < explanations_[v].waits.size(); ++span) {
        const Wait& wait = explanations_[v].waits[span];
        const Nanoseconds end = waitEnd(trace.spans[span]);
        if (wait.cause == Cause::None || end < range_.start || end > range_.end) continue;
        const std::optional<Remedy> remedy = remedyFor(trace, span, wait);
        const Span* blocker = wait.blocker == kNone ? nullptr : &trace.spans[wait.blocker];
        fmt::print(
            R"({}{{{},"cause":"{}","certainty":"{}","wait_ns":{},"waited_for":{},"waited_for_name":{},"waited_for_line":{},"fix":{}}})",
            separator(), fields(v, span), keyOf(wait.cause),
            wait.cause == Cause::Unknown ? "unknown"
            : wait.guaranteed            ? "guaranteed"
                                         : "inferred",
            end - wait.since, blocker == nullptr ? "null" : std::to_string(wait.blocker),
            blocker == nullptr ? std::string_view("null") : quoted(labels_[v].of(*blocker)),
            blocker == nullptr ? 0 : blocker->line,
            remedy ? fixes[static_cast<size_t>(*remedy)] : std::string_view(R"("")"));
      }
    }
    fmt::print("\n],\"critical_path\":[");
    first_ = true;
    for (size_t v = 0; v < explanations_.size(); ++v) {
      for (const std::uint32_t span : explanations_[v].criticalPath)
        fmt::print("{}{{{}}}", separator(), fields(v, span));
    }
    fmt::print("\n]}}\n");
  }

  void printText(const Presentation& shown) {
    const bool isJudged = range_ == kWholeRun && shown.result().as<TraceResult>() != nullptr;
    if (isJudged) print("{}\n", shown.headline);
    print("{}\n", shortened(shown.provenance, 200));
    for (size_t v = 0; v < explanations_.size(); ++v) {
      const Variant& variant = result_.variants[v];
      const Interval part = judgedPartOf(result_, variant, range_);
      print("\n{}\n", shortened(v < shown.timed.size() ? shown.timed[v].title : variant.key));
      if (!isJudged) print("  {}\n", headlineOf(variant.trace, verdictOf(variant.trace, part)));
      printWaits(v, part);
      printCriticalPath(v, part);
    }
    for (const std::string& warning : result_.warnings) tell(shortened(warning, 300));
  }

 private:
  static constexpr size_t kMostLines = 12;

  void printWaits(size_t variant, Interval part) const {
    const Trace& trace = result_.variants[variant].trace;
    // The wait for the last work ends a little after it.
    const Interval ends{part.start, range_ == kWholeRun ? part.end + part.length() / 50 : part.end};
    const std::vector<std::uint32_t> notable = notableWaits(trace, explanations_[variant], kMostLines, ends);
    if (notable.empty()) print("  {}\n", say("No single wait takes 2% of the time."));
    for (const std::uint32_t span : notable) {
      const Wait& wait = explanations_[variant].waits[span];
      const std::string advice = certaintyOf(wait) + " " + usualFixFor(trace, span, wait);
      print("  {}\n    {}\n", sentenceFor(trace, span, wait), trimmed(advice));
    }
  }

  /// A long path is summed up by name.
  void printCriticalPath(size_t variant, Interval part) {
    const Trace& trace = result_.variants[variant].trace;
    const Explanation& explanation = explanations_[variant];
    std::vector<std::pair<std::string, Cost>> steps;
    std::map<std::string_view, size_t> placeOfLabel;
    const bool inOrder = explanation.criticalPath.size() <= 2 * kMostLines;
    Nanoseconds between = part.length();
    for (const std::uint32_t index : explanation.criticalPath) {
      const Span& span = trace.spans[index];
      const Interval inside = shared(timesOf(span), part);
      // A blocked call is on the path only through the work that it waits for.
      if (inside.length() == 0 || (!span.isQueued() && explanation.waits[index].blocker != kNone)) continue;
      const std::string& label = labels_[variant].of(span);
      const size_t place = inOrder ? steps.size() : placeOfLabel.try_emplace(label, steps.size()).first->second;
      if (place == steps.size()) steps.emplace_back(inOrder ? mentionOf(trace, span) : shortened(label, 100), Cost{});
      steps[place].second.add(inside.length(), index, inside);
      between = std::max<Nanoseconds>(0, between - inside.length());
    }
    if (!inOrder) std::ranges::stable_sort(steps, std::greater(), [](const auto& step) { return step.second.time; });
    print("  {}\n", say("Critical path"));
    size_t printed = 0;
    Nanoseconds others = 0;
    for (const auto& [name, cost] : steps) {
      if (cost.time < part.length() / 100 || printed++ >= kMostLines)
        others = std::min(kMaxTime, others + cost.time);
      else
        print("    {:>9}  {}\n", asTime(cost.time),
              cost.count == 1 ? name : fmt::format("{} × {}", asCount(cost.count), name));
    }
    if (others > 0) print("    {:>9}  {}\n", asTime(others), say("shorter steps"));
    if (between > part.length() / 100 || steps.empty())
      print("    {:>9}  {}\n", asTime(between), say("between the steps: host code and latency"));
  }

  const char* separator() { return std::exchange(first_, false) ? "\n" : ",\n"; }
  /// A few texts recur in every line. They are known by their addresses, which stay the same.
  std::string_view quoted(const std::string& text) {
    const auto [entry, added] = quoted_.try_emplace(&text);
    if (added) entry->second = dumped(text);
    return entry->second;
  }
  std::string fields(size_t variant, std::uint32_t index) {
    const Span& span = result_.variants[variant].trace.spans[index];
    return fmt::format(R"("variant":{},"span":{},"name":{},"on":"{}","line":{},"start_ns":{},"end_ns":{})",
                       quoted(result_.variants[variant].key), index, quoted(labels_[variant].of(span)),
                       span.onGpu() ? "gpu" : "host", span.line, span.start, span.end);
  }

  const TimedResult& result_;
  Interval range_;
  std::vector<Explanation> explanations_;
  std::vector<SpanLabels> labels_;
  std::map<const std::string*, std::string> quoted_;
  bool first_ = true;
};

}  // namespace

void printExplanation(const ResultPtr& result, Output output, Interval range) {
  const auto* timed = result->as<TimedResult>();
  if (timed == nullptr) throw InputError(say("This result has no timeline"));
  if (output == Output::Json) return ExplanationWriter(*timed, range).printJson();
  const Trace none;  // Of a program that never used the GPU.
  auto shown =
      alongside(timed->variants.empty() ? none : timed->variants.back().trace, [&] { return present(result); });
  ExplanationWriter writer(*timed, range);
  writer.printText(shown.get());
}

}  // namespace wb
