#include "app/cli/commands.h"
#include "app/cli/export_command.h"
#include "gpu/engine/runner_service.h"

int main(int argc, char** argv) {
  wb::CommandLine commandLine("warpboard-runner",
                              "Runs Warpboard's experiments on a GPU, and offers every command that draws nothing.");
  int gpu = 0;
  bool warm = false;
  commandLine
      .add("serve", "Answer the window's requests on standard input and output",
           [&]() -> int {
             const std::unique_ptr<wb::Backend> backend = wb::makeCudaBackend(gpu);
             wb::RunnerService service(*backend, gpu, warm ? wb::RunnerStart::Warm : wb::RunnerStart::Cold);
             wb::serve(service);
           })
      .option("--gpu", gpu, "Which GPU, from 0")
      .flag("--warm", warm, "Create the context and pin memory before the first request");
  wb::addCommonCommands(commandLine);
  wb::addExportCommand(
      commandLine,
      {{},
       [](wb::ExportRequest& /*request*/) {
         throw wb::InputError("The runner exports .csv, .json and .cu; pictures and handouts need warpboard");
       }})
      .describe("--output", "By extension: .csv, .json (Chrome trace) or .cu");
  return commandLine.run(argc, argv);
}
