#include "app/cli/export_command.h"

#include "app/cli/console.h"
#include "app/cli/range_option.h"
#include "gpu/engine/program_pictures.h"
#include "gpu/experiments/standalone.h"

namespace wb {
namespace {

/// The end of a picture's time axis; unset when it has none.
std::optional<Nanoseconds> axisEndOf(const Picture& picture) {
  const Panel& panel = picture.rows.front().panels.front();
  Nanoseconds end = 0;
  if (const auto* timeline = std::get_if<Timeline>(&panel)) {
    for (const Timeline::Entry& entry : timeline->entries) end = std::max(end, entry.variant->trace.end());
  } else if (const auto* tracks = std::get_if<Tracks>(&panel)) {
    for (const Tracks::Group& group : tracks->groups) {
      for (const Tracks::Bar& bar : group.bars) end = std::max(end, bar.end);
    }
  } else {
    return std::nullopt;
  }
  return end;
}

void exportAsData(ExportRequest& request, const Drawing& drawing) {
  const std::string extension = extensionOf(request.output);
  const std::string what = say("a {} file", extension);
  request.command->refuse(drawing.options, what);
  if (extension == ".cu" || extension == ".warpboard") request.command->refuse({"--range", "--baseline"}, what);
  if (extension == ".csv") request.subject.takeFocus();
  const Subject subject = request.subject.subject();
  const auto* run = std::get_if<ExperimentSubject>(&subject);
  const std::vector<std::string> parts = partsOf(run != nullptr ? run->experiment->program : "");
  if (extension == ".warpboard" || (extension == ".cu" && parts.empty())) request.command->refuse({"--picture"}, what);
  if (extension == ".cu") {
    request.command->refuse({"--sweep", "--gpu"}, what);
    request.subject.requireOffline(what);
    // Code needs no result, so an experiment's settings need not be recorded ones.
    if (run == nullptr) return exportData(present(request.subject.engine().resultOf(subject)), 0, request.output);
    if (!request.picture().empty() && std::ranges::find(parts, request.picture()) == parts.end())
      throw InputError(say("These pictures have a program of their own: {}", joined(parts)));
    return writeAtomically(request.output, standaloneProgram(*run->experiment, run->settings, request.picture()));
  }
  const ExportedView view = request.view();
  exportData(view.presentation, view.picture, request.output, view.range.value_or(kWholeRun),
             ConsoleJob(say("Exporting")).monitor());
}

}  // namespace

void ExportRequest::addTo(Subcommand& subcommand) {
  command = subcommand;
  subject.addTo(subcommand, "auto");
  subcommand.option("-o,--output", output, "By extension: .png, .svg, .pdf, .html, .csv, .json (Chrome trace) or .cu")
      .required()
      .option("--picture", picture_, "Which of the result's pictures; the first by default")
      .option("--range", range_, kRangeHelp)
      .option("--baseline", baseline_, "A second result, for the same time axis or a program's comparison");
}

void ExportRequest::open() {
  subject.open();
  if (!baseline_.empty() && findExperiment(baseline_) == nullptr) baselineFile_ = openNamed(baseline_);
  requireNotAnInput(output);
}

ExportedView ExportRequest::view(bool forTimeline) {
  ExportedView view;
  view.range = parseRange(range_);
  ResultPtr baseline = baselineFile_.result;
  if (const Experiment* experiment = findExperiment(baseline_))
    baseline = subject.engine().resultOf(ExperimentSubject{experiment, experiment->settings()});
  if (baselineFile_.scenario)
    baseline = subject.engine().resultOf(ScenarioSubject{*baselineFile_.scenario, GpuProfile::load("h200")});
  const auto* timed = baseline ? baseline->as<TimedResult>() : nullptr;
  if (!baseline_.empty() && (timed == nullptr || (timed->variants.empty() && baseline->as<ProgramResult>() == nullptr)))
    throw InputError(say("{} has no timeline, so it cannot be a baseline", baseline_));

  const std::optional<ProgramFocus> focus = subject.takeFocus();
  const bool compares = focus && baseline && baseline->as<ProgramResult>() != nullptr;
  if (compares && picture_.empty() && extensionOf(output) != ".json") picture_ = program_picture::kCompare;
  if (focus && !compares && picture_ == program_picture::kCompare)
    throw InputError(say("This picture needs another checked program as --baseline"));
  view.presentation = focus && (compares || !baseline)
                          ? presentProgram(subject.result(), baseline, *focus, picture_)
                          : present(subject.result(), baseline, focus.value_or(ProgramFocus()));
  const Presentation& shown = view.presentation;
  for (const std::string& warning : shown.source.warnings) tell(shortened(warning, 300));
  view.picture = shown.pictureIndex(picture_);
  // A digest of the timeline may stand before it. What only a timeline can do still finds that.
  const bool digest = shown.pictures[view.picture].isDigest;
  const bool needsTimeline = digest && (forTimeline || view.range || baseline || extensionOf(output) == ".csv");
  if (picture_.empty() && (needsTimeline || extensionOf(output) == ".json"))
    view.picture = timelinePictureOf(shown, view.picture);
  const Picture& picture = shown.pictures[view.picture];
  const std::string what = say("the picture \"{}\", which is no timeline", picture.key);
  if (picture.timeline() == nullptr && picture.key != program_picture::kCompare) command->refuse({"--baseline"}, what);
  if (!view.range) return view;
  const std::optional<Nanoseconds> end = axisEndOf(picture);
  if (!end) command->refuse({"--range"}, what);
  requireRangeBefore(*view.range, *end);
  return view;
}

Subcommand addExportCommand(CommandLine& commandLine, Drawing drawing) {
  const auto request = std::make_shared<ExportRequest>();
  const char* help = drawing.options.empty() ? "Write a result's data or code"
                                             : "Write a picture, a web page, data, code or a lesson's handout";
  Subcommand command = commandLine.add("export", help, [request, drawing = std::move(drawing)] {
    request->open();
    isDataFormat(extensionOf(request->output)) ? exportAsData(*request, drawing) : drawing.draw(*request);
    return 0;
  });
  request->addTo(command);
  return command;
}

}  // namespace wb
