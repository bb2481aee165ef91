#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/subject_options.h"
#include "gpu/base/json.h"
#include "gpu/engine/data_export.h"
#include "gpu/engine/lesson_recording.h"
#include "gpu/engine/program_trace.h"
#include "gpu/present/program_report.h"

namespace wb {
namespace {

struct RunCommand {
  SubjectOptions subject;
  std::string output;
  bool json = false;
};

Json jsonOf(const Presentation& shown) {
  const auto* run = shown.result().as<ExperimentResult>();
  const auto* sweep = shown.result().as<SweepResult>();
  Json json{{"origin", keyOf(shown.source.origin)},
            {"gpu", shown.source.gpu.name},
            {"headline", shown.headline},
            {"effect_seen", shown.effectSeen},
            {"settings", run != nullptr     ? run->settings
                         : sweep != nullptr ? sweep->settings
                                            : Settings()},
            {"checks", shown.checks},
            {"warnings", shown.source.warnings},
            {"variants", Json::array()}};
  for (const Fact& fact : shown.facts) json["figures"][fact.key] = fact.value;
  for (const Picture& picture : shown.pictures) json["pictures"].push_back(picture.key);
  for (const Timeline::Entry& timed : shown.timed) {
    const Variant& variant = *timed.variant;
    Json& entry =
        json["variants"].emplace_back(Json{{"key", variant.key}, {"total_ns", std::llround(totalOf(variant).median)}});
    for (const auto& [key, spread] :
         {std::pair{"untraced_ns", variant.untraced}, {"traced_ns", variant.traced}, {"gpu_ns", variant.gpu}}) {
      if (spread.count > 0 && variant.clock != Clock::Model) entry[key] = std::llround(spread.median);
    }
  }
  return json;
}

int run(RunCommand& options) {
  options.subject.open();
  if (!options.output.empty()) requireResultPath(options.output);
  const Presentation shown = present(options.subject.result());
  if (!options.output.empty()) saveResult(shown.result(), options.output);
  for (const std::string& warning : shown.source.warnings) tell(warning);
  if (options.json) {
    print("{}\n", dumped(jsonOf(shown), 2));
    return 0;
  }
  print("{}\n{}\n\n", shown.headline, shown.provenance);
  if (const auto* program = shown.result().as<ProgramResult>()) {
    print("{}\n{}", program->output, reportOf(*program));
    return 0;
  }
  for (const Fact& fact : shown.facts) print("  {:40} {}\n", fact.label, fact.value);
  print("\n");
  for (const Timeline::Entry& timed : shown.timed) print("  {:40} {}\n", timed.title, describeTimes(*timed.variant));
  return 0;
}

struct RecordOptions {
  std::string lesson;
  std::vector<std::string> only;
  std::string output;
  bool withoutGpu = false;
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
  Engine engine(RunnerStart::Warm);
  options.runner.applyTo(engine);
  RecordingPlan plan;
  OpenedFile file;
  if (!options.lesson.empty()) {
    if (findExperiment(options.lesson) == nullptr) file = openNamed(options.lesson);
    if (!file.lesson) throw InputError(say("{} is not a lesson; to record one experiment, use --only", options.lesson));
    plan = recordingPlanOf(*file.lesson);
    engine.recordings().prefer(file.recordings, file.guard);
  }
  for (const std::string& id : options.only) plan.add(experimentNamed(id), experimentNamed(id).settings());
  if (options.lesson.empty() && options.only.empty()) {
    for (const Experiment& experiment : catalogue()) plan.add(experiment, experiment.settings());
  }
  const bool whole = file.lesson && !options.output.ends_with('/');
  if (options.withoutGpu && !whole) throw InputError(say("--no-gpu records a lesson into one file"));
  options.output.ends_with('/') ? createFolder(options.output) : requireResultPath(options.output);
  const RecordingOutcome outcome = watched(say("Recording"), [&](const Monitor& monitor) {
    const Preference experiments = options.withoutGpu ? Preference::Offline : Preference::Live;
    return whole ? recordLesson(*file.lesson, plan, engine, experiments, monitor) : engine.record(plan, monitor);
  });
  for (const std::string& line : outcome.report) print("{}\n", line);
  if (outcome.failures > 0 && outcome.archive.entries.empty()) throw RunError(say("Nothing could be recorded"));
  save(outcome.archive, options.output);
  print("{}\n", outcome.savedTo(options.output));
  return outcome.failures == 0 ? 0 : 1;
}

struct CalibrateOptions {
  std::string output;
  RunnerOptions runner;
};

int calibrateGpu(const CalibrateOptions& options) {
  if (!options.output.empty()) requireWritable(options.output);
  Engine engine(RunnerStart::Cold);
  options.runner.applyTo(engine);
  const std::string profile =
      watched(say("Measuring"), [&](const Monitor& monitor) { return engine.calibrate(monitor); }).toJson();
  if (!options.output.empty()) writeAtomically(options.output, profile);
  print("{}", profile);
  return 0;
}

struct TraceOptions {
  std::string output;
  std::vector<std::string> program;
  bool systemCalls = false;
};

int trace(const TraceOptions& options) {
  if (options.program.empty()) throw InputError(say("Name the program after --"));
  const std::vector<InputGuard> inputs = guardInputsOf(options.program);
  requireResultPath(options.output);
  // Ctrl+C goes to the program and SIGTERM ends it; either way this process stays to save what was recorded.
  TracedRun traced = traceProgram(options.program, options.systemCalls, ConsoleJob(say("Tracing")).monitor());
  const size_t spans = traced.result.variants.front().trace.spans.size();
  for (const std::string& warning : traced.result.warnings) tell("warpboard: " + warning);
  saveResult({std::move(traced.result)}, options.output);
  tell("warpboard: " + say("Saved {} spans to {}", asCount(spans), options.output));
  return traced.exit.status;
}

}  // namespace

void addMeasuringCommands(CommandLine& commandLine) {
  const auto running = std::make_shared<RunCommand>();
  Subcommand runCommand = commandLine.add("run", "Run an experiment or a scenario, and print its headline and figures",
                                          [running] { return run(*running); });
  running->subject.addTo(runCommand, "auto");
  runCommand.option("-o,--output", running->output, "Save the result").flag("--json", running->json, "As JSON");

  const auto recording = std::make_shared<RecordOptions>();
  recording->runner.addTo(
      commandLine
          .add("record", "Measure every control position of all experiments, or of a lesson",
               [recording] { return recordAll(*recording); })
          .option("LESSON", recording->lesson, "A lesson's id or file")
          .option("--only", recording->only, "An experiment to record")
          .flag("--no-gpu", recording->withoutGpu, "Run the lesson's programs, and keep its experiments' recordings")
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
      .rest(tracing->program, "The program and its arguments follow --.");
}

}  // namespace wb
