#include <utility>

#include "app/cli/console.h"
#include "app/cli/reading_commands.h"
#include "gpu/analysis/wording.h"
#include "gpu/base/json.h"
#include "gpu/engine/engine.h"

namespace wb {
namespace {

/// Written piece by piece: a tree of a million waits would take gigabytes.
class ExplanationWriter {
 public:
  explicit ExplanationWriter(const TimedResult& result) : result_(result) {
    for (const Variant& variant : result.variants) explanations_.push_back(explain(variant.trace, result.gpu));
  }

  void printJson() {
    fmt::print(R"({{"origin":"{}","waits":[)", keyOf(result_.origin));
    for (size_t v = 0; v < explanations_.size(); ++v) {
      for (std::uint32_t span = 0; span < explanations_[v].waits.size(); ++span) {
        const Wait& wait = explanations_[v].waits[span];
        if (wait.cause == Cause::None) continue;
        const Trace& trace = result_.variants[v].trace;
        fmt::print(
            R"({}{{{},"cause":"{}","certainty":"{}","wait_ns":{},"waited_for":{},"waited_for_line":{},"fix":{}}})",
            separator(), fields(v, span), keyOf(wait.cause),
            wait.cause == Cause::Unknown ? "unknown"
            : wait.guaranteed            ? "guaranteed"
                                         : "inferred",
            waitEnd(trace.spans[span]) - wait.since, wait.blocker == kNone ? "null" : std::to_string(wait.blocker),
            wait.blocker == kNone ? 0 : trace.spans[wait.blocker].line, quoted(usualFixFor(wait.cause)));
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

  void printText(const Presentation& shown) const {
    constexpr size_t mostSteps = 20;
    print("{}\n", shortened(shown.provenance, 200));
    for (size_t v = 0; v < explanations_.size(); ++v) {
      const Trace& trace = result_.variants[v].trace;
      print("\n{}\n", shortened(shown.timed[v].title));
      for (const std::uint32_t span : notableWaits(trace, explanations_[v], mostSteps)) {
        const Wait& wait = explanations_[v].waits[span];
        print("  {}\n    {} {}\n", sentenceFor(trace, span, wait), certaintyOf(wait), usualFixFor(wait.cause));
      }
      print("  {}\n", say("Critical path"));
      size_t printed = 0;
      const Nanoseconds visible = trace.end() / 100;
      for (const std::uint32_t index : explanations_[v].criticalPath) {
        const Span& span = trace.spans[index];
        if (explanations_[v].waits[index].cause != Cause::None && !span.onGpu()) continue;
        if (span.duration() >= visible && printed++ < mostSteps)
          print("    {:>9}  {}\n", asTime(span.duration()), mentionOf(trace, span));
      }
    }
  }

 private:
  const char* separator() { return std::exchange(first_, false) ? "\n" : ",\n"; }
  /// A few texts recur in every line.
  const std::string& quoted(const std::string& text) {
    const auto [entry, added] = quoted_.try_emplace(text);
    if (added) entry->second = dumped(text);
    return entry->second;
  }
  std::string fields(size_t variant, std::uint32_t index) {
    const Trace& trace = result_.variants[variant].trace;
    const Span& span = trace.spans[index];
    return fmt::format(R"("variant":{},"span":{},"name":{},"on":"{}","line":{},"start_ns":{},"end_ns":{})",
                       quoted(result_.variants[variant].key), index, quoted(labelOf(trace, span)),
                       span.onGpu() ? "gpu" : "host", span.line, span.start, span.end);
  }

  const TimedResult& result_;
  std::vector<Explanation> explanations_;
  std::map<std::string, std::string> quoted_;
  bool first_ = true;
};

}  // namespace

void printExplanation(const ResultPtr& result, Output output) {
  const auto* timed = result->as<TimedResult>();
  if (timed == nullptr) throw InputError(say("This result has no timeline"));
  ExplanationWriter writer(*timed);
  output == Output::Json ? writer.printJson() : writer.printText(present(result));
}

}  // namespace wb
