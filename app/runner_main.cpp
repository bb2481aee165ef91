#include "app/cli/commands.h"
#include "app/cli/export_command.h"
#include "gpu/cuda/cuda_backend.h"

int main(int argc, char** argv) {
  wb::CommandLine commandLine("warpboard-runner",
                              "Runs Warpboard's experiments on a GPU, and offers every command that draws nothing.");
  wb::ServeOptions options;
  commandLine
      .add("serve", "Answer the window's requests on standard input and output",
           [&]() -> int { wb::serve(*wb::makeCudaBackend(options.gpu), options); })
      .option("--gpu", options.gpu, "Which GPU, from 0")
      .flag("--warm", options.warm, "Create the context and pin memory before the first request");
  wb::addCommonCommands(commandLine);
  wb::addExportCommand(commandLine, [](wb::ExportRequest& /*request*/) {
    throw wb::InputError("The runner exports .csv, .json and .cu; pictures and handouts need warpboard");
  });
  return commandLine.run(argc, argv);
}
