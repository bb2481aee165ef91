#include <filesystem>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/subject_options.h"
#include "gpu/base/text.h"
#include "gpu/emulator/toolchain/generated_main.h"
#include "gpu/engine/data_export.h"
#include "gpu/formats/program_export.h"
#include "gpu/present/program_report.h"

namespace wb {
namespace {

struct CheckOptions {
  ProgramSubject program;
  RunnerOptions runner;
  std::string profile = "h200";
  std::string output;
  std::string withMain;
  bool json = false;
};

void write(std::FILE* stream, std::string_view bytes) { std::fwrite(bytes.data(), 1, bytes.size(), stream); }

std::vector<InputGuard> guardFilesOf(const CheckOptions& options) {
  const emulator::CheckRequest& request = options.program.request;
  std::vector<InputGuard> guards = guardNamedFiles(request.arguments);
  guards.push_back(guardInput(options.profile));
  for (const SourceFile& file : emulator::ownFilesOf(request)) guards.push_back(guardInput(file.name));
  for (const std::string& file : options.program.inputFiles) guards.push_back(guardInput(file));
  return guards;
}

ResultPtr emulate(const CheckOptions& options) {
  ConsoleJob job(say("Checking"));
  ProgramSubject program = options.program;
  emulator::CheckRequest& request = program.request;
  request.profile = GpuProfile::load(options.profile);
  request.input.reset();
  request.keep.affordable = !options.output.empty();
  // The program's own output passes through as it is.
  const auto passTo = [&job](std::FILE* stream) {
    return [&job, stream](std::string_view bytes) {
      job.erase();
      write(stream, bytes);
      std::fflush(stream);
    };
  };
  if (!options.json) request.onOutput = passTo(stdout);
  request.onErrorOutput = passTo(stderr);
  request.onActivity = [&job](const std::string& activity) { job.describe(activity); };
  Engine engine(RunnerStart::Cold);
  options.runner.applyTo(engine);
  const bool remote = !options.runner.address.sshDestination.empty();
  const Preference locally = program.measure ? Preference::Auto : Preference::Offline;
  return engine.resultOf(program, {remote ? Preference::Live : locally}, job.monitor());
}

/// Writes the first source with a generated main to a new file, which takes its place.
void addMain(CheckOptions& options) {
  emulator::CheckRequest& request = options.program.request;
  const std::vector<SourceFile> files = emulator::ownFilesOf(request);
  for (const SourceFile& file : files) {
    if (emulator::hasMain(file.text)) throw InputError(say("{} has a main function already", file.name));
  }
  const std::optional<std::string> program = emulator::withGeneratedMain(files[0].text);
  if (!program) throw InputError(say("{} defines no __global__ function that a main could launch", files[0].name));
  if (extensionOf(options.withMain) != ".cu" || pathExists(options.withMain))
    throw InputError(say("--add-main takes the name of a .cu file that does not exist yet"));
  writeAtomically(options.withMain, *program);
  const std::string beside = std::filesystem::path(request.sources[0]).parent_path();
  request.includeFolders.push_back(beside.empty() ? "." : beside);
  request.sources[0] = options.withMain;
}

int check(CheckOptions options) {
  if (!options.withMain.empty()) addMain(options);
  std::vector<InputGuard> inputs;
  if (!options.output.empty()) {
    inputs = guardFilesOf(options);
    requireResultPath(options.output);
  }
  const ResultPtr result = emulate(options);
  const ProgramResult& program = *result->as<ProgramResult>();
  const bool refused = program.checkStatus() == 2;
  if (options.json) writeProgramJson(program, [](std::string_view bytes) { write(stdout, bytes); });
  if (!options.json && !program.output.empty()) write(stdout, program.output.ends_with('\n') ? "\n" : "\n\n");
  std::fflush(stdout);
  if (refused || !options.json) write(refused ? stderr : stdout, reportOf(program));
  if (!options.output.empty()) {
    // A source that does not compile must not cost the result of one that did.
    if (program.ending == Ending::NotCompiled)
      write(stderr, harmless(say("Nothing was written to {}", options.output)) + '\n');
    else
      saveResult(*result, options.output);
  }
  return std::max(program.checkStatus(), program.measurementProblem.empty() ? 0 : 1);
}

}  // namespace

void addCheckCommand(CommandLine& commandLine) {
  const auto options = std::make_shared<CheckOptions>();
  emulator::CheckRequest& request = options->program.request;
  emulator::ProgramLimits& limits = request.limits;
  Subcommand command =
      commandLine.add("check", "Compile a CUDA program, run it with no GPU, and report each line's cost and its bugs",
                      [options] { return check(*options); });
  command.positionals("SOURCE", request.sources, "The program's .cu, .cpp and .c files")
      .required()
      .option("-I,--include", request.includeFolders, "A folder of headers")
      .option("-D,--define", request.definitions, "NAME or NAME=VALUE")
      .option("--gpu", options->profile,
              fmt::format("The GPU to emulate: {}, or a file from calibrate", shippedProfileIds()))
      .option("-o,--output", options->output, "Save the result")
      .flag("--json", options->json, "As JSON, which then holds the program's output")
      .flag("--measure", options->program.measure, "Then run it on the GPU, and give measured times too")
      .option("--add-main", options->withMain,
              "Write the source with a generated main to this new file, and check that")
      .option("--time-limit", limits.seconds, "Seconds for the whole run")
      .option("--host-time-limit", limits.hostSeconds, "Seconds for host code that gives the GPU no work")
      .option("--instruction-limit", limits.instructions, "Warp instructions for one block")
      .byteOption("--memory-limit", limits.memoryBytes, "Host and device memory together, such as 4GiB")
      .byteOption("--output-limit", limits.outputBytes, "Standard output and error together")
      .rest(request.arguments, "The program's arguments follow --.");
  command.option("--device", options->runner.address.gpu, "Which GPU measures, from 0").needs("--measure");
  options->runner.addSshTo(command);
  command.option("--send", options->program.inputFiles, "A file that the program reads, for the remote machine")
      .needs("--ssh");
}

}  // namespace wb
