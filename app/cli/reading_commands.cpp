#include "app/cli/reading_commands.h"

#include "app/cli/commands.h"
#include "app/cli/subject_options.h"
#include "gpu/base/text.h"

namespace wb {
namespace {

struct ReadingOptions {
  SubjectOptions subject;
  bool json = false;
};

ResultPtr anyResult(SubjectOptions& subject) { return subject.result(); }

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
    const auto options = std::make_shared<ReadingOptions>();
    Subcommand command = commandLine.add(name, help, [=] {
      options->subject.open();
      options->subject.requireTimeline(name);
      printResult(obtainResult(options->subject), options->json ? Output::Json : Output::Text);
      return 0;
    });
    options->subject.addTo(command, "recorded");
    command.flag("--json", options->json, "As JSON");
  };
  add("summary", "Count and time a file's kernels, copies and calls", anyResult, printSummary);
  add("explain", "Give the cause of each wait, and the critical path", anyResult, printExplanation);
  add("predict", "Predict a scenario's timeline without a GPU", prediction, printPrediction);
}

}  // namespace wb
