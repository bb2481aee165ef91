#include "app/cli/export_command.h"

#include <filesystem>

#include "gpu/base/text.h"
#include "gpu/export/standalone.h"
#include "gpu/scenario/words.h"

namespace wb {

Interval ExportRequest::interval() const {
  if (range.empty()) return kWholeRun;
  const size_t colon = range.find(':');
  const auto time = [](const std::string& text) {
    Words words(text == "0" ? "0s" : text, 1);
    const Nanoseconds value = words.duration(kMaxTime);
    words.expectEnd();
    return value;
  };
  try {
    const Interval interval{time(range.substr(0, colon)),
                            time(colon == std::string::npos ? "" : range.substr(colon + 1))};
    if (interval.start < interval.end) return interval;
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the message below fits an option better
  }
  throw InputError(say("--range takes a start and a later end, such as 2ms:5ms"));
}

Subcommand addExportCommand(CommandLine& commandLine, std::function<void(ExportRequest&)> draw) {
  const auto request = std::make_shared<ExportRequest>();
  Subcommand command = commandLine.add(
      "export", "Write a picture, its data, its code or a lesson's handout", [request, draw = std::move(draw)] {
        const std::string extension = extensionOf(request->output);
        std::error_code ignored;
        if (std::filesystem::equivalent(request->output, request->subject.name, ignored))
          throw InputError(say("The output would overwrite the input"));
        if (!isDataFormat(extension)) {
          draw(*request);
        } else if (const Experiment* experiment = findExperiment(request->subject.name);
                   experiment != nullptr && extension == ".cu") {
          writeAtomically(request->output, standaloneProgram(*experiment, request->subject.settings(*experiment)));
        } else {
          const Interval interval = request->interval();
          const Presentation presentation = request->subject.presentation();
          exportData(presentation, presentation.pictureIndex(request->picture), request->output, interval);
        }
        return 0;
      });
  request->subject.addTo(command, "auto");
  command.option("-o,--output", request->output, "By extension: .png, .svg, .pdf, .csv, .json (Chrome trace) or .cu")
      .required()
      .option("--picture", request->picture, "Which of the result's pictures; the first by default")
      .option("--range", request->range, "Part of the time axis, such as 2ms:5ms");
  return command;
}

}  // namespace wb
