#include "app/cli/reading_commands.h"

#include "app/cli/commands.h"
#include "app/cli/range_option.h"
#include "app/cli/subject_options.h"
#include "gpu/base/text.h"

namespace wb {
namespace {

struct ReadingOptions {
  SubjectOptions subject;
  std::string range;
  bool json = false;
};

ResultPtr anyResult(SubjectOptions& subject) { return subject.result(); }

Nanoseconds endOfTraces(const Result& result) {
  Nanoseconds end = 0;
  if (const auto* timed = result.as<TimedResult>()) {
    for (const Variant& variant : timed->variants) end = std::max(end, variant.trace.end());
  }
  return end;
}

ResultPtr prediction(SubjectOptions& subject) {
  subject.requireOffline("predict");
  ResultPtr result = subject.result();
  const auto* scenario = result->as<ScenarioResult>();
  if (scenario == nullptr || scenario->origin != Origin::Predicted || scenario->variants.empty())
    throw InputError(say("{} is not a scenario", subject.name()));
  return result;
}

}  // namespace

void addReadingCommands(CommandLine& commandLine) {
  const auto add = [&](const char* name, const char* help, auto obtainResult, auto printResult) {
    constexpr bool takesRange = std::is_invocable_v<decltype(printResult), ResultPtr, Output, Interval>;
    const auto options = std::make_shared<ReadingOptions>();
    Subcommand command = commandLine.add(name, help, [=] {
      const std::optional<Interval> range = parseRange(options->range);
      options->subject.open();
      options->subject.requireTimeline(name);
      const ResultPtr result = obtainResult(options->subject);
      if (range) requireRangeBefore(*range, endOfTraces(*result));
      const Output output = options->json ? Output::Json : Output::Text;
      if constexpr (takesRange)
        printResult(result, output, range.value_or(kWholeRun));
      else
        printResult(result, output);
      return 0;
    });
    options->subject.addTo(command, "recorded");
    command.flag("--json", options->json, "As JSON");
    if (takesRange) command.option("--range", options->range, kRangeHelp);
    return command.hide({"--sweep"});
  };
  add("summary", "Say what limits a run, and count and time its kernels, copies and calls", anyResult, printSummary);
  add("explain", "Give the cause of each wait, and the critical path", anyResult, printExplanation);
  add("predict", "Predict a scenario's timeline without a GPU", prediction, printPrediction)
      .describe("SUBJECT", "A .scenario file")
      .describe("--set", "NAME=VALUE: a figure of the GPU profile")
      .hide({"--source", "--clock", "--device", "--ssh", "--remote-runner"});
}

}  // namespace wb
