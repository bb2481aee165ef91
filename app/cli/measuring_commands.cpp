#include <csignal>

#include "app/cli/commands.h"
#include "app/cli/progress_line.h"
#include "app/cli/subject.h"
#include "gpu/base/json.h"
#include "gpu/base/text.h"
#include "gpu/experiments/shared/spec.h"
#include "gpu/scenario/calibrate.h"
#include "gpu/source/program_trace.h"

namespace wb {
namespace {

struct RunOptions {
  Subject subject;
  std::string output;
  bool json = false;
};

Json jsonOf(const Presentation& shown) {
  const Result& result = shown.result();
  Json json{{"origin", keyOf(result.origin)},  {"gpu", result.gpu.name},      {"headline", shown.headline},
            {"effect_seen", shown.effectSeen}, {"settings", result.settings}, {"checks", result.checks},
            {"warnings", result.warnings},     {"variants", Json::array()}};
  for (const Fact& fact : shown.facts) json["figures"][fact.key] = fact.value;
  for (const Picture& picture : shown.pictures) json["pictures"].push_back(picture.key);
  for (const Variant& variant : result.variants) {
    Json& entry =
        json["variants"].emplace_back(Json{{"key", variant.key}, {"total_ns", std::llround(totalOf(variant).median)}});
    for (const auto& [key, spread] :
         {std::pair{"untraced_ns", variant.untraced}, {"traced_ns", variant.traced}, {"gpu_ns", variant.gpu}}) {
      if (spread.count > 0 && variant.clock != Clock::Model) entry[key] = std::llround(spread.median);
    }
  }
  return json;
}

int run(RunOptions& options) {
  if (!options.output.empty()) requireWritable(options.output);
  const Presentation shown = options.subject.presentation();
  const Result& result = shown.result();
  if (!options.output.empty()) saveResult(result, options.output);
  for (const std::string& warning : result.warnings) fmt::print(stderr, "{}\n", warning);
  if (options.json) {
    fmt::print("{}\n", dumped(jsonOf(shown), 2));
    return 0;
  }
  fmt::print("{}\n{}\n\n", shown.headline, shown.provenance);
  for (const Fact& fact : shown.facts) fmt::print("  {:40} {}\n", fact.label, fact.value);
  fmt::print("\n");
  for (const Variant& variant : result.variants)
    fmt::print("  {:40} {}\n", titleOf(result, variant.key), describeTimes(variant));
  return 0;
}

struct RecordOptions {
  Subject lesson;
  std::vector<std::string> only;
  std::string output;
  RunnerOptions runner;
};

/// A folder gets a file for each experiment, which is how the shipped recordings are kept.
void save(const Archive& archive, const std::string& output) {
  if (!output.ends_with('/')) return archive.save(output);
  std::map<std::string, Archive> parts;
  for (const Archive::Entry& entry : archive.entries) parts[entry.experiment].entries.push_back(entry);
  for (const auto& [id, part] : parts) part.save(output + id + ".warpboard");
}

int recordAll(RecordOptions& options) {
  RecordingPlan plan;
  if (!options.lesson.name.empty()) {
    const Lesson* lesson = options.lesson.lesson();
    if (lesson == nullptr)
      throw InputError(say("{} is not a lesson; to record one experiment, use --only", options.lesson.name));
    plan = recordingPlanOf(*lesson);
  }
  for (const std::string& id : options.only) plan.add(experimentNamed(id), experimentNamed(id).settings());
  if (options.lesson.name.empty() && options.only.empty()) {
    for (const Experiment& experiment : catalogue()) plan.add(experiment, experiment.settings());
  }
  options.output.ends_with('/') ? createFolder(options.output) : requireWritable(options.output);
  RunnerClient runner(options.runner.address.command(true));
  const RecordingOutcome outcome = record(plan, runner, ProgressLine(say("Recording")).monitor());
  for (const std::string& line : outcome.report) fmt::print("{}\n", line);
  if (outcome.failures > 0 && outcome.archive.entries.empty()) throw RunError(say("Nothing could be recorded"));
  save(outcome.archive, options.output);
  fmt::print("{}\n", say("Recorded {} results to {}", outcome.archive.entries.size(), options.output));
  return outcome.failures == 0 ? 0 : 1;
}

struct CalibrateOptions {
  std::string output;
  RunnerOptions runner;
};

int calibrateGpu(const CalibrateOptions& options) {
  if (!options.output.empty()) requireWritable(options.output);
  RunnerClient runner(options.runner.address.command(false));
  const std::string profile = calibrate(runner, ProgressLine(say("Measuring")).monitor()).toJson();
  if (!options.output.empty()) writeAtomically(options.output, profile);
  fmt::print("{}", profile);
  return 0;
}

struct TraceOptions {
  std::string output;
  std::vector<std::string> program;
  bool systemCalls = false;
};

int trace(const TraceOptions& options) {
  requireWritable(options.output);
  // Ctrl+C is for the program; this process stays to save what was recorded.
  static Monitor interrupted;
  onInterrupt([](int signal) {
    if (signal != SIGINT) interrupted.cancel();
  });
  const TracedRun traced = traceProgram(options.program, options.systemCalls, interrupted);
  saveResult(traced.result, options.output);
  for (const std::string& warning : traced.result.warnings) fmt::print(stderr, "warpboard: {}\n", warning);
  fmt::print(stderr, "warpboard: {}\n",
             say("Saved {} spans to {}", asCount(traced.result.variants.front().trace.spans.size()), options.output));
  return traced.exit.status;
}

}  // namespace

void addMeasuringCommands(CommandLine& commandLine) {
  const auto running = std::make_shared<RunOptions>();
  Subcommand runCommand = commandLine.add("run", "Run an experiment or a scenario, and print its headline and figures",
                                          [running] { return run(*running); });
  running->subject.addTo(runCommand, "auto");
  runCommand.option("-o,--output", running->output, "Save the result").flag("--json", running->json, "As JSON");

  const auto recording = std::make_shared<RecordOptions>();
  recording->runner.addTo(
      commandLine
          .add("record", "Measure every control position of all experiments, or of a lesson",
               [recording] { return recordAll(*recording); })
          .option("LESSON", recording->lesson.name, "A lesson's id or file")
          .option("--only", recording->only, "An experiment to record")
          .option("-o,--output", recording->output, "The file; or a folder, ending in /, for a file per experiment")
          .required());

  const auto calibrating = std::make_shared<CalibrateOptions>();
  calibrating->runner.addTo(commandLine
                                .add("calibrate", "Measure this GPU's profile for the predictor",
                                     [calibrating] { return calibrateGpu(*calibrating); })
                                .option("-o,--output", calibrating->output, "Save the profile"));

  const auto tracing = std::make_shared<TraceOptions>();
  commandLine.add("trace", "Record an unmodified CUDA program", [tracing] { return trace(*tracing); })
      .option("-o,--output", tracing->output, "The file to write")
      .required()
      .flag("--syscalls", tracing->systemCalls, "Add system calls, through strace")
      .rest(tracing->program);
}

}  // namespace wb
