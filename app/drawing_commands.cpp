#include "app/drawing_commands.h"

#include <QApplication>

#include "app/cli/export_command.h"
#include "ui/language.h"
#include "ui/lecture/handout.h"

namespace wb {
namespace {

/// Fonts and widgets need an application, even where there is no screen.
class Offscreen {
  // Qt complains without this variable, though nothing here uses the folder.
  TemporaryFolder runtimeFolder_;
  [[maybe_unused]] bool quiet_ =
      qEnvironmentVariableIsSet("XDG_RUNTIME_DIR") || qputenv("XDG_RUNTIME_DIR", runtimeFolder_.path().c_str());
  int count_ = 3;
  std::array<std::string, 3> words_{"warpboard", "-platform", "offscreen"};
  std::array<char*, 4> arguments_{words_[0].data(), words_[1].data(), words_[2].data(), nullptr};
  QApplication application_{count_, arguments_.data()};
};

struct DrawingOptions {
  std::string preset = "slide", size, theme = "light", lanes = "streams";
  int dpi = 0;
  int stage = 0;
  bool callouts = false, criticalPath = false, noHeading = false, slides = false;

  [[nodiscard]] const Theme& chosenTheme() const { return theme == "dark" ? Theme::night() : Theme::light(); }

  [[nodiscard]] PageSpec page() const {
    PageSpec chosen = preset == "paper" ? PageSpec::paper() : PageSpec::slide();
    if (!size.empty()) {
      const QStringList sides = qstr(size).toLower().split('x');
      if (sides.size() != 2 || sides[0].toInt() <= 0 || sides[1].toInt() <= 0)
        throw InputError(say("--size takes a width and a height in pixels, such as 1280x720"));
      chosen = {{sides[0].toInt(), sides[1].toInt()}, 96};
    }
    if (dpi != 0) chosen.dpi = dpi;
    return chosen;
  }
};

void draw(ExportRequest& request, const DrawingOptions& options) {
  const std::string extension = extensionOf(request.output);
  if (const Lesson* lesson = request.subject.lesson()) {
    if (extension != ".pdf" && !extension.empty())
      throw InputError(say("A lesson is exported as a .pdf, or to a folder"));
    const Offscreen offscreen;
    return exportLesson(*lesson, request.subject.recordings(), request.subject.profile(), options.chosenTheme(),
                        extension.empty() ? LessonFormat::Figures
                        : options.slides  ? LessonFormat::Slides
                                          : LessonFormat::Handout,
                        request.output);
  }
  if (!isPictureFormat(extension))
    throw InputError(say("Cannot export to \"{}\"; use .png, .svg, .pdf, .csv, .json or .cu", request.output));
  const PageSpec page = options.page();
  Scene scene;
  if (!request.range.empty()) scene.range = request.interval();
  scene.exhibit = std::make_shared<Exhibit>(request.subject.presentation());
  scene.picture = scene.exhibit->presentation.pictureIndex(request.picture);
  scene.theme = &options.chosenTheme();
  scene.stage = options.stage;
  scene.options = {.lanes = options.lanes == "engines" ? LaneMode::Engines : LaneMode::Streams,
                   .criticalPath = options.criticalPath,
                   .callouts = options.callouts,
                   .heading = !options.noHeading};
  const Offscreen offscreen;
  exportPicture(scene, page, request.output);
}

struct GalleryOptions {
  std::string folder, theme = "light";
  bool everyPicture = false;
};

int writeGallery(const GalleryOptions& options) {
  const Offscreen offscreen;
  createFolder(options.folder);
  Recordings recordings;
  std::string page =
      "# Gallery\n\nWritten by `warpboard gallery` from the shipped recordings, at the default settings.\n";
  std::optional<Topic> topic;
  for (const Experiment& experiment : catalogue()) {
    if (std::exchange(topic, experiment.topic) != experiment.topic)
      page += fmt::format("\n## {}\n", nameOf(experiment.topic));
    page += fmt::format("\n### `{}`: {}\n\n{}\n", experiment.id, translated(experiment.question),
                        translated(experiment.explanation));
    Scene scene{std::make_shared<Exhibit>(present(recordings.require(experiment, experiment.settings()))), 0,
                options.theme == "dark" ? &Theme::night() : &Theme::light()};
    const Presentation& shown = scene.exhibit->presentation;
    std::vector<std::string> keys;
    for (; scene.picture < shown.pictures.size(); ++scene.picture) {
      keys.push_back("`" + shown.pictures[scene.picture].key + "`");
      if (scene.picture > 0 && !options.everyPicture) continue;
      const std::string name = fmt::format("{}-{}.png", experiment.id, shown.pictures[scene.picture].key);
      exportPicture(scene, {{1280, 720}, 96}, options.folder + "/" + name);
      page += fmt::format("\n![{}]({})\n", shown.headline, name);
    }
    std::vector<std::string> parameters;
    parameters.reserve(experiment.parameters.size());
    for (const Parameter& parameter : experiment.parameters) parameters.push_back("`" + parameter.name + "`");
    page += fmt::format("\nPictures: {}. Parameters: {}.\n", joined(keys),
                        parameters.empty() ? "none" : joined(parameters));
  }
  writeAtomically(options.folder + "/README.md", page);
  return 0;
}

}  // namespace

void addDrawingCommands(CommandLine& commandLine) {
  const auto options = std::make_shared<DrawingOptions>();
  addExportCommand(commandLine, [options](ExportRequest& request) { draw(request, *options); })
      .option("--preset", options->preset, "slide is 1920x1080 at 144 dpi, paper 2100x1200 at 300", {"slide", "paper"})
      .option("--size", options->size, "WIDTHxHEIGHT in pixels")
      .option("--dpi", options->dpi, "Dots per inch")
      .option("--theme", options->theme, "Colours", {"light", "dark"})
      .option("--lanes", options->lanes, "What the GPU's lanes stand for", {"streams", "engines"})
      .option("--stage", options->stage, "Which pass or step of a diagram")
      .flag("--callouts", options->callouts, "Explain the longest waits in the picture")
      .flag("--critical-path", options->criticalPath, "Outline the critical path")
      .flag("--no-heading", options->noHeading, "Leave the title and headline to a caption")
      .flag("--slides", options->slides, "For a lesson: slides instead of a handout");

  const auto gallery = std::make_shared<GalleryOptions>();
  commandLine
      .add("gallery", "Write a Markdown page with a picture of every experiment",
           [gallery] { return writeGallery(*gallery); })
      .option("-o,--output", gallery->folder, "The folder")
      .required()
      .option("--theme", gallery->theme, "Colours", {"light", "dark"})
      .flag("--all", gallery->everyPicture, "Every picture, not only the first of each");
}

}  // namespace wb
