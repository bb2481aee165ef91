#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/subject_options.h"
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
  return engine.resultOf(program, {remote ? Preference::Live : Preference::Offline}, job.monitor());
}

int check(const CheckOptions& options) {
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
  // A source that does not compile must not cost the result of one that did.
  if (!options.output.empty() && program.ending != Ending::NotCompiled) saveResult(*result, options.output);
  return program.checkStatus();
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
      .option("--gpu", options->profile, "The GPU to emulate: h200, or a file from calibrate")
      .option("-o,--output", options->output, "Save the result")
      .flag("--json", options->json, "As JSON, which then holds the program's output")
      .option("--time-limit", limits.seconds, "Seconds for the whole run")
      .option("--host-time-limit", limits.hostSeconds, "Seconds for host code that gives the GPU no work")
      .option("--instruction-limit", limits.instructions, "Warp instructions for one block")
      .byteOption("--memory-limit", limits.memoryBytes, "Host and device memory together, such as 4GiB")
      .byteOption("--output-limit", limits.outputBytes, "Standard output and error together")
      .rest(request.arguments, "The program's arguments follow --.");
  options->runner.addSshTo(command);
  command.option("--send", options->program.inputFiles, "A file that the program reads, for the remote machine")
      .needs("--ssh");
}

}  // namespace wb
