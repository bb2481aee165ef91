#include "ui/window/file_menu.h"

#include <QtWidgets>

#include "gpu/engine/data_export.h"
#include "gpu/engine/examples.h"
#include "gpu/engine/program_trace.h"
#include "ui/export/export_dialog.h"
#include "ui/figure/language.h"
#include "ui/widgets/dialogs.h"
#include "ui/window/lesson_menu.h"
#include "ui/workbench/workbench.h"

namespace wb {

FileMenu::FileMenu(const WindowParts& parts, LessonMenu& lessons)
    : CommandMenu(qsay("&File"), parts.notices, &parts.window), parts_(parts), lessons_(lessons) {
  addCommand("open", qsay("Open…"), QKeySequence::Open, [this] {
    if (const std::string path = askToOpen(); !path.empty()) load(path);
  });
  QMenu* recent = addMenu(qsay("Open recent"));
  recent->setObjectName("recent");
  connect(this, &QMenu::aboutToShow, recent, [this, recent] {
    recent->clear();
    for (const QString& path : recentFiles())
      recent->addAction(QString(path).replace('&', "&&"), this, [this, path] { open(path.toStdString()); });
    recent->setEnabled(!recent->isEmpty());
  });
  addCommand("compare", qsay("Compare with a file…"), {}, [this] {
    if (const std::string path = askToOpen(); !path.empty()) compareWith(path);
  });
  addCommand("trace", qsay("Trace a program…"), QKeySequence("Ctrl+T"), [this] { traceAProgram(); });
  addSeparator();
  addDocumentCommands();
  addCommand("save", qsay("Save result…"), QKeySequence("Ctrl+Shift+S"), [this] { saveResultAs(); });
  QAction* exports = addCommand("export", qsay("Export…"), QKeySequence("Ctrl+E"), [this] {
    const ProgramFile* file = parts_.programs.onShow();
    const bool outdated = file != nullptr && file->program->shown && file->program->outdated();
    if (exportInteractively(&parts_.window, parts_.stage.figure().scene(), parts_.session) && outdated)
      emit notices().posted(
          qsay("The export holds the picture on show, which is of an earlier version of the program."));
  });
  parts.stage.addButton(exports);
  parts.workbench.addButton(exports);
  addCommand("cataloguePage", qsay("Export the catalogue as a web page…"), {},
             [this] { exportCatalogueInteractively(&parts_.window, parts_.session); });
  addCommand("copy", qsay("Copy picture"), QKeySequence("Ctrl+Shift+C"),
             [this] { copyToClipboard(parts_.stage.figure().scene()); });
  addSeparator();
  addCommand("quit", qsay("Quit"), QKeySequence("Ctrl+Q"), [this] { parts_.window.close(); });
}

void FileMenu::addDocumentCommands() {
  Documents& documents = parts_.documents;
  ScenarioDocuments& scenarios = parts_.scenarios;
  QAction* save = addCommand("saveDocument", qsay("Save"), QKeySequence::Save, [&] {
    if (Document* current = documents.current()) documents.save(*current);
  });
  QAction* saveScenario = addCommand("saveScenario", qsay("Save scenario as…"), {}, [this] { saveScenarioAs(); });
  QAction* closeScenario =
      addCommand("closeScenario", qsay("Close scenario"), {}, [&] { documents.close(scenarios.file()); });
  connect(this, &QMenu::aboutToShow, this, [=, this, &documents, &scenarios] {
    const Document* current = documents.current();
    save->setText(current != nullptr ? qsay("Save \"{}\"", current->name().replace('&', "&&").toStdString())
                                     : qsay("Save"));
    saveScenario->setEnabled(parts_.session.scenario() != nullptr);
    closeScenario->setEnabled(scenarios.file().isOpen());
  });
}

void FileMenu::saveScenarioAs() {
  Document& holder = parts_.scenarios.onShow();
  if (&holder != &parts_.lesson) return static_cast<void>(parts_.documents.saveAs(holder));
  // A step's scenario stays in its lesson, and this is a copy.
  const std::string text = parts_.scenarios.textOf(holder) + "\n";
  const std::string path =
      askSavePath(&parts_.window, qsay("Save scenario"), "step.scenario", qsay("Scenarios") + " (*.scenario)");
  if (!path.empty()) writeAtomically(path, text);
  rememberFile(path);
}

std::string FileMenu::askToOpen() const {
  return QFileDialog::getOpenFileName(&parts_.window, qsay("Open…"), QSettings().value("folder").toString())
      .toStdString();
}

void FileMenu::open(const std::string& path) {
  notices().attempt([&] {
    if (const ResultPtr example = exampleNamed(path)) return parts_.session.showProgram(example);
    const std::optional<Lesson> shipped = shippedLesson(path);
    if (!shipped) return load(path);
    lessons_.openLesson(shipped->text, {}, path + ".lesson");
  });
}

OpenedFile FileMenu::read(const std::string& path) const {
  OpenedFile file;
  runWithProgress(&parts_.window, qsay("Opening {}", fileNameOf(path)), [&](const Monitor& monitor) {
    file = openFile(path, monitor);
    monitor.throwIfCancelled();
  });
  rememberFile(path);
  return file;
}

void FileMenu::load(const std::string& path) {
  Session& session = parts_.session;
  OpenedFile file = read(path);
  // A document guards its own file, and cannot be saved while anything else does.
  const bool isText = file.scenario || file.program || (file.lesson && file.recordings.lesson.empty());
  if (isText) file.guard.reset();
  if (file.program) return parts_.programs.open(std::move(*file.program), path);
  if (file.scenario) {
    Document& document = parts_.scenarios.file();
    if (parts_.documents.open(document, *file.scenario, path)) parts_.scenarios.show(document);
    return;
  }
  const std::string lessonName = QFileInfo(qstr(path)).completeBaseName().toStdString() + ".lesson";
  if (file.lesson && !lessons_.openLesson(file.lesson->text, isText ? path : "", lessonName)) return;
  if (!file.recordings.entries.empty()) {
    session.engine().recordings().prefer(file.recordings, file.guard);
    session.preferRecordings(true);
  }
  if (file.lesson && !isText) parts_.lesson.holdImages(std::move(file.recordings.images));
  file.lesson ? lessons_.showLessonStep() : session.show(SavedSubject{file.result, file.guard});
}

void FileMenu::compareWith(const std::string& path) {
  const OpenedFile file = read(path);
  if (file.scenario) return parts_.session.setBaseline(ScenarioSubject{*file.scenario, parts_.session.profile()});
  if (file.program) throw InputError(say("To compare two programs, open and run one, pin it, and then run the other"));
  const auto* timed = file.result ? file.result->as<TimedResult>() : nullptr;
  if (timed == nullptr || timed->variants.empty()) throw InputError(say("This result has no timeline"));
  parts_.session.setBaseline(SavedSubject{file.result, file.guard});
}

void FileMenu::saveResultAs() {
  const std::shared_ptr<Exhibit> shown = parts_.session.exhibit();
  const std::string path =
      askSavePath(&parts_.window, qsay("Save result…"), qstr(shown->presentation.name) + ".warpboard", resultFilter());
  if (path.empty()) return;
  requireResultPath(path);
  runWithProgress(&parts_.window, qsay("Saving"),
                  [&](const Monitor& /*monitor*/) { saveResult(shown->presentation.result(), path); });
  rememberFile(path);
}

void FileMenu::traceAProgram() {
  QWidget* window = &parts_.window;
  const std::optional<TraceRequest> request = askProgramToTrace(window);
  if (!request) return;
  const std::string path = askSavePath(window, qsay("Save the trace as"),
                                       qstr(fileNameOf(request->arguments.front())) + ".warpboard", resultFilter());
  if (path.empty()) return;
  const std::vector<InputGuard> inputs = guardInputsOf(request->arguments);
  requireResultPath(path);
  ResultPtr traced;
  parts_.session.gpu().runAlone(
      window, qsay("Tracing. Cancel ends the program and keeps what was recorded."), [&](const Monitor& monitor) {
        traced = share(traceProgram(request->arguments, request->systemCalls, monitor).result);
      });
  // On show first: if saving fails, the trace can still be saved elsewhere.
  parts_.session.show(SavedSubject{traced});
  runWithProgress(window, qsay("Saving"), [&](const Monitor& /*monitor*/) { saveResult(*traced, path); });
  rememberFile(path);
}

}  // namespace wb
