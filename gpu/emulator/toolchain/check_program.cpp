#include "gpu/emulator/toolchain/check_program.h"

#include <filesystem>

#include "gpu/base/text.h"
#include "gpu/emulator/toolchain/build.h"
#include "gpu/emulator/toolchain/diagnostics.h"
#include "gpu/emulator/toolchain/gpu_run.h"
#include "gpu/emulator/toolchain/supervisor.h"
#include "gpu/emulator/toolchain/toolkit.h"
#include "gpu/formats/compiler_messages.h"
#include "gpu/platform/host.h"

namespace wb::emulator {
namespace {

namespace fs = std::filesystem;

void requireSound(const CheckRequest& request) {
  constexpr double longestSeconds = 1e8;
  const ProgramLimits& limits = request.limits;
  const bool inRange = limits.seconds > 0 && limits.seconds <= longestSeconds && limits.hostSeconds > 0;
  if (!inRange) throw InputError(say("A time limit must be more than 0 and at most {} seconds", longestSeconds));
  for (const std::string& definition : request.definitions) {
    if (definition.empty() || (std::isalpha(static_cast<unsigned char>(definition[0])) == 0 && definition[0] != '_'))
      throw InputError(say("-D takes NAME or NAME=VALUE, not \"{}\"", shortened(definition)));
  }
  // nvcc puts the name between quotes in its PTX as it is, and then cannot read that.
  for (const std::string& source : request.sources) {
    if (source.find('"') != std::string::npos)
      throw InputError(say("nvcc cannot compile a file with a double quote in its name. Rename {}", shortened(source)));
  }
  for (const std::string& folder : request.includeFolders) {
    if (folder.empty() || folder == "-") throw InputError(say("-I takes the name of a folder"));
  }
}

/// A request with its defaults filled in.
CheckRequest settle(CheckRequest request) {
  request.folder = fs::canonical(request.folder.empty() ? "." : request.folder);
  if (request.limits.memoryBytes == 0) request.limits.memoryBytes = defaultMemoryLimit();
  return request;
}

ProgramResult refusal(const Build& build, const std::vector<SourceFile>& files, Deadline deadline) {
  ProgramResult result;
  result.sources = files;
  result.compilerOutput = build.messages;
  const std::vector<CompilerMessage> messages = compilerMessagesOf(result);
  const auto found = std::ranges::find(messages, Severity::Error, &CompilerMessage::severity);
  const CompilerMessage error = found == messages.end() ? CompilerMessage() : *found;
  result.exitStatus = 2;
  result.endingSource = error.source;
  result.ending = Ending::NotCompiled;
  if (launchesFromDevice(error.text)) {
    result.ending = Ending::NotEmulated;
    result.endingMessage = sayLater("Dynamic parallelism (a kernel that launches a kernel) is not emulated");
  } else if (undefinedNamesIn(error.text) == Words{"main"}) {
    result.endingMessage = sayLater(
        "The program has no main function. Write one, or have one written that launches its kernels: open the file "
        "in the window, or give check the option --add-main NEW.cu");
  } else if (error.text.empty() && std::chrono::steady_clock::now() > deadline) {
    result.endingMessage = sayLater("Compiling did not end within the time limit; --time-limit raises it.");
  } else {
    result.endingMessage = error.text.empty() ? sayLater("The program does not compile")
                                              : sayLater("The program does not compile: {}", error.text);
  }
  return result;
}

/// The entry of CUDA_VISIBLE_DEVICES that leaves only the GPU which this process knows by that number.
std::string visibleAlone(int gpu) {
  const Words visible = piecesOf(environmentVariable("CUDA_VISIBLE_DEVICES"), ',');
  const auto index = static_cast<size_t>(gpu);
  return index < visible.size() ? visible[index] : std::to_string(gpu);
}

}  // namespace

ProgramResult checkProgram(const CheckRequest& request, const Monitor& monitor) {
  requireSound(request);
  std::vector<SourceFile> files = ownFilesOf(request);
  const CheckRequest settled = settle(request);
  const Deadline deadline = deadlineAfter(request.limits.seconds);

  const TemporaryFolder temporary;
  const std::string scratch = fs::canonical(temporary.path());
  if (request.onActivity) request.onActivity(say("Compiling"));
  ToolRunner tools(monitor, deadline);
  Build build = buildProgram(settled, files, scratch, tools);

  ProgramResult result;
  if (build.executable.empty()) {
    result = refusal(build, files, deadline);
  } else {
    const RunSetup setup{request.profile,
                         settled.folder,
                         files,
                         build.units,
                         build.toolkitVersion,
                         settled.limits.memoryBytes,
                         request.limits.instructions,
                         request.keep};
    writeScratchFile(scratch + "/" + kSetupFile, setup.encoded());
    result = supervise(settled, build.executable, scratch, deadline, monitor);
  }

  const GpuProfile& profile = request.profile;
  result.origin = Origin::Emulated;
  result.gpu = {profile.displayName(), {}, static_cast<int>(profile.multiprocessors), static_cast<int>(profile.queues)};
  result.date = today();
  if (profile.limitsAssumed)
    result.warnings.push_back(
        say("The profile does not give this GPU's limits, so the H200's were used; "
            "warpboard calibrate makes one that does"));
  result.code = files[0].text;
  result.sources = std::move(files);
  result.arguments = request.arguments;
  result.toolkit = fmt::format("{}.{}", build.toolkitVersion / 1000, build.toolkitVersion % 1000 / 10);
  result.compilerOutput = std::move(build.messages);
  return result;
}

ProgramResult runOnGpu(const CheckRequest& request, int gpu, Environment environment, const Monitor& monitor) {
  requireSound(request);
  const std::vector<SourceFile> files = ownFilesOf(request);
  CheckRequest settled = settle(request);
  settled.limits.hostSeconds = settled.limits.seconds;  // Nothing tells when it gives the GPU work.
  settled.onActivity = {};
  const Deadline deadline = deadlineAfter(request.limits.seconds);

  const TemporaryFolder temporary;
  const std::string scratch = fs::canonical(temporary.path());
  const Environment oneGpu{{"CUDA_VISIBLE_DEVICES", visibleAlone(gpu)}};
  if (request.onActivity) request.onActivity(say("Compiling for the GPU"));
  ToolRunner tools(monitor, deadline);
  const Build build = buildProgram(settled, files, scratch, tools, oneGpu);
  if (build.executable.empty()) return refusal(build, files, deadline);

  if (request.onActivity) request.onActivity(say("Measuring on the GPU"));
  environment.insert(oneGpu.begin(), oneGpu.end());
  environment["CUDA_MODULE_LOADING"] = "EAGER";
  return supervise(settled, build.executable, scratch, deadline, monitor, environment);
}

}  // namespace wb::emulator
