#include "ui/window/lesson_menu.h"

#include <QtWidgets>

#include "gpu/engine/data_export.h"
#include "gpu/engine/lesson_recording.h"
#include "gpu/engine/step_programs.h"
#include "gpu/lessons/lesson_editing.h"
#include "ui/lecture/handout.h"
#include "ui/lecture/lesson_editor.h"
#include "ui/lecture/presenter.h"
#include "ui/lecture/show_step.h"
#include "ui/widgets/dialogs.h"

namespace wb {

LessonMenu::LessonMenu(const WindowParts& parts, LessonEditor& editor)
    : CommandMenu(qsay("&Lesson"), parts.notices, &parts.window),
      parts_(parts),
      session_(parts.session),
      lesson_(parts.lesson),
      editor_(editor),
      capture_(parts) {
  addEditingCommands();
  addSeparator();
  addGivingCommands();
  const auto command = [this](const char* name) { return findChild<QAction*>(name); };
  const auto button = [&](const char* name, const QString& text) {
    command(name)->setIconText(text);
    return command(name);
  };
  editor_.addButtons({command("present"), button("recordLesson", qsay("Record")), button("handout", qsay("Handout")),
                      button("saveLesson", qsay("Save")), button("closeLesson", qsay("Close"))});
  editor_.addButtons({button("addStep", qsay("Add view")), button("replaceStep", qsay("Use view")),
                      button("stepUp", "↑"), button("stepDown", "↓"), button("removeStep", qsay("Remove"))});
  editor_.addButtons({button("addTitleStep", qsay("Add title")), button("addTextStep", qsay("Add text")),
                      button("addImageStep", qsay("Add image")), button("runStep", qsay("Run"))});

  connect(&lesson_, &Document::changed, this, &LessonMenu::followLesson);
  connect(&editor_, &LessonEditor::stepChosen, this, &LessonMenu::showLessonStep);
  connect(&parts.scenarios, &ScenarioDocuments::stepWanted, this, &LessonMenu::showLessonStep);
  connect(&session_, &Session::exhibitChanged, this, &LessonMenu::restoreView);
  connect(&session_, &Session::subjectChanged, this, [this] {
    if (!showing_) onShow_.reset();
  });
  connect(&session_, &Session::programChecked, this, [this](const ResultPtr& result) {
    // The workbench has run the step's program, unedited.
    if (!onShow_ || !onShow_->subject.hasOwnProgram()) return;
    session_.engine().recordings().keepProgram(programKeyOf(onShow_->subject), result);
    lesson_.chooseStep(lesson_.stepIndex());
  });
  followLesson();
}

LessonMenu::~LessonMenu() { delete presenter_; }

void LessonMenu::addEditingCommands() {
  addCommand("newLesson", qsay("New lesson"), QKeySequence::New,
             [this] { openLesson(newLessonText(say("My lesson")), {}); });
  addCommand("addStep", qsay("Add this view as a step"), QKeySequence("Ctrl+L"), [this] { captureStep(false); });
  addCommand("replaceStep", qsay("Use this view in the step"), QKeySequence("Ctrl+U"), [this] { captureStep(true); });
  addCommand("addTitleStep", qsay("Add a title step"), {}, [this] { addPage(Page::Title); });
  addCommand("addTextStep", qsay("Add a text step"), {}, [this] { addPage(Page::Text); });
  addCommand("addImageStep", qsay("Add an image step…"), {}, [this] { addPage(Page::Image); });
  addCommand("runStep", qsay("Run the step's program"), QKeySequence("Ctrl+Shift+R"), [this] { runStep(); });
  addCommand("stepUp", qsay("Move step up"), QKeySequence("Alt+Up"), [this] { lesson_.moveStep(false); });
  addCommand("stepDown", qsay("Move step down"), QKeySequence("Alt+Down"), [this] { lesson_.moveStep(true); });
  addCommand("removeStep", qsay("Remove step"), QKeySequence("Alt+Del"), [this] { lesson_.removeStep(); });
  addCommand("undo", qsay("Undo"), QKeySequence::Undo, [this] { lesson_.history().undo(); });
  addCommand("redo", qsay("Redo"), QKeySequence::Redo, [this] { lesson_.history().redo(); });
  addSeparator();
  addCommand("saveLesson", qsay("Save lesson"), {}, [this] { parts_.documents.save(lesson_); });
  addCommand("saveLessonAs", qsay("Save lesson as…"), {}, [this] { parts_.documents.saveAs(lesson_); });
  addCommand("closeLesson", qsay("Close lesson"), QKeySequence("Ctrl+W"), [this] { parts_.documents.close(lesson_); });
}

void LessonMenu::addGivingCommands() {
  addCommand("present", qsay("Present"), Qt::Key_F5, [this] { present(); });
  addCommand("recordLesson", qsay("Record the lesson…"), {}, [this] { recordLesson(); });
  addCommand("handout", qsay("Export handout, with the answers…"), QKeySequence("Ctrl+H"),
             [this] { exportLessonAs(LessonFormat::Handout); });
  addCommand("slides", qsay("Export slides…"), {}, [this] { exportLessonAs(LessonFormat::Slides); });
  addCommand("figures", qsay("Export figures and code…"), {}, [this] { exportLessonAs(LessonFormat::Figures); });
  addCommand("lessonPage", qsay("Export web page, with answers and notes…"), {},
             [this] { exportLessonAs(LessonFormat::Page); });
  addCommand("homeworkPage", qsay("Export homework as a web page…"), {},
             [this] { exportLessonAs(LessonFormat::Page, true); });
  addCommand("homeworkPdf", qsay("Export homework as a PDF…"), {},
             [this] { exportLessonAs(LessonFormat::Handout, true); });
}

void LessonMenu::followLesson() {
  const LessonStep* step = lesson_.step();
  for (const char* name : {"saveLesson", "saveLessonAs", "closeLesson", "undo", "redo"})
    findChild<QAction*>(name)->setEnabled(lesson_.isOpen());
  for (const char* name : {"stepUp", "stepDown", "removeStep", "present", "recordLesson", "handout", "slides",
                           "figures", "lessonPage", "homeworkPage", "homeworkPdf"})
    findChild<QAction*>(name)->setEnabled(step != nullptr);
  findChild<QAction*>("replaceStep")->setEnabled(step != nullptr && !step->subject.isPage());
  findChild<QAction*>("runStep")->setEnabled(
      step != nullptr &&
      (step->subject.hasOwnProgram() || (step->view.baseline && step->view.baseline->hasOwnProgram())));
  // Undo, a removal or a reload may have changed what the chosen step shows. Its scenario's editor sees to itself.
  if (!onShow_ || step == nullptr) return;
  StepSubject subject = step->subject;
  subject.scenario = onShow_->subject.scenario;
  if (subject != onShow_->subject || step->view != onShow_->view) showLessonStep();
}

bool LessonMenu::openLesson(std::string text, const std::string& path, const std::string& name) {
  if (!parts_.documents.open(lesson_, std::move(text), path, name)) return false;
  onShow_.reset();
  lesson_.chooseStep(0);
  showLessonStep();
  editor_.focusSteps();
  return true;
}

void LessonMenu::showLessonStep() try {
  if (lesson_.step() == nullptr || presenter_ != nullptr) return;
  const QScopedValueRollback guard(showing_, true);
  const LessonStep step = *lesson_.step();
  onShow_.reset();
  if (!step.subject.isPage()) {
    parts_.scenarios.yieldToStep();
    prepareForStep(session_, step);
    if (step.view.baseline) capture_.noteBaseline(*step.view.baseline);
  }
  onShow_ = step;
  if (!step.subject.isPage()) showSubjectOf(session_, step);
  parts_.documents.setCurrent(lesson_);
} catch (const std::runtime_error& error) {
  emit notices().posted(qstr(error.what()));
}

void LessonMenu::restoreView(bool refinement) {
  if (!onShow_ || onShow_->subject.isPage() || refinement) return;
  const Presentation& shown = session_.exhibit()->presentation;
  parts_.stage.choosePicture(shown.pictures[pictureOf(onShow_->view, shown)].key);
  Scene scene = parts_.stage.figure().scene();
  scene.range = onShow_->view.zoom;
  scene.stage = onShow_->view.stage;
  if (scene.range || scene.stage > 0) parts_.stage.figure().setScene(scene);
}

void LessonMenu::captureStep(bool replace) {
  const LessonStep captured = capture_.viewOnShow();
  if (replace) {
    LessonStep step = *lesson_.step();
    step.subject = captured.subject;
    step.view = captured.view;
    return lesson_.editStep(step);
  }
  if (!lesson_.isOpen()) parts_.documents.open(lesson_, newLessonText(say("My lesson")));
  onShow_.reset();  // The view is on show already.
  lesson_.addStep(captured);
}

void LessonMenu::addPage(Page page) {
  const QString file = page != Page::Image ? QString()
                                           : QFileDialog::getOpenFileName(&parts_.window, qsay("Add an image step…"),
                                                                          QSettings().value("folder").toString(),
                                                                          qsay("Images") + " (*.png *.jpg *.jpeg)");
  if (page == Page::Image && file.isEmpty()) return;
  if (!lesson_.isOpen()) parts_.documents.open(lesson_, newLessonText(say("My lesson")));
  LessonStep step;
  step.subject.page = page;
  if (page == Page::Image) step.subject.image = lesson_.takeImage(file.toStdString());
  step.title = page == Page::Title  ? lesson_.lesson().title
               : page == Page::Text ? say("Text")
                                    : QFileInfo(file).baseName().toStdString();
  lesson_.addStep(step);
  if (auto* text = editor_.findChild<QWidget*>("stepText")) text->setFocus();
}

void LessonMenu::runStep() {
  if (!runProgramsOf(session_, LessonStep(*lesson_.step()), &parts_.window)) return;
  lesson_.chooseStep(lesson_.stepIndex());
  showLessonStep();
}

void LessonMenu::present() {
  if (presenter_ != nullptr) return;
  // With two screens the main window stays in reach, and a slip there must not change what the hall sees.
  const auto standAside = [this](bool aside) {
    parts_.stage.setPaused(aside);
    parts_.documents.setPaused(aside);
    auto& window = dynamic_cast<QMainWindow&>(parts_.window);
    window.centralWidget()->setEnabled(!aside);
    window.menuBar()->setEnabled(!aside);
    window.setAcceptDrops(!aside);
  };
  onShow_.reset();
  parts_.scenarios.yieldToStep();
  standAside(true);
  presenter_ = new Presenter(session_, lesson_.lesson(), lesson_.stepIndex(), parts_.stage.theme(), &parts_.window);
  connect(presenter_, &Presenter::finished, this, [this, standAside](int step) {
    disconnect(&session_, nullptr, presenter_, nullptr);
    presenter_.clear();
    standAside(false);
    lesson_.chooseStep(step);
    showLessonStep();
    parts_.window.activateWindow();
    editor_.focusSteps();
  });
  presenter_->start();
}

void LessonMenu::endPresentation() {
  if (presenter_ != nullptr) presenter_->close();
}

void LessonMenu::recordLesson() {
  const Lesson lesson = lesson_.lesson();
  const RecordingPlan plan = recordingPlanOf(lesson);
  const bool hasOwnParts = std::ranges::any_of(lesson.steps, [](const LessonStep& step) {
    return step.subject.hasOwnProgram() || (step.view.baseline && step.view.baseline->hasOwnProgram()) ||
           step.subject.page == Page::Image;
  });
  const bool live = session_.gpu().ready();
  if (!live && !hasOwnParts && !plan.items.empty())
    throw RunError(say("Live runs need an NVIDIA GPU and its driver, here or on a machine that ssh can reach."));
  const std::string path = askSavePath(&parts_.window, qsay("Record the lesson…"), "lesson.warpboard", resultFilter());
  if (path.empty()) return;
  requireResultPath(path);
  RecordingOutcome outcome;
  session_.gpu().runAlone(&parts_.window, qsay("Recording"), [&](const Monitor& monitor) {
    outcome = wb::recordLesson(lesson, plan, session_.engine(), live ? Preference::Live : Preference::Offline, monitor);
  });
  if (live) session_.engine().recordings().prefer(outcome.archive);
  if (hasOwnParts) lesson_.chooseStep(lesson_.stepIndex());
  if (hasOwnParts && onShow_) showLessonStep();
  outcome.archive.save(path);
  rememberFile(path);
  outcome.report.resize(std::min<size_t>(outcome.report.size(), 24));
  showMessage(&parts_.window, qstr(outcome.savedTo(fileNameOf(path))), qstr(joined(outcome.report, "\n")));
}

void LessonMenu::exportLessonAs(LessonFormat format, bool forStudents) {
  const bool page = format == LessonFormat::Page;
  const QString stem = forStudents                      ? "homework"
                       : page                           ? "lesson"
                       : format == LessonFormat::Slides ? "slides"
                                                        : "handout";
  const std::string path =
      format == LessonFormat::Figures
          ? QFileDialog::getExistingDirectory(&parts_.window, qsay("Export figures and code…")).toStdString()
          : askExportPath(&parts_.window, stem + (page ? ".html" : ".pdf"), page ? qsay("Web page") : "PDF");
  if (path.empty()) return;
  const Lesson lesson = lesson_.lesson();
  const Theme* theme = page || format == LessonFormat::Handout ? nullptr : &parts_.stage.theme();
  std::vector<std::string> flaws;
  runWithProgress(&parts_.window, qsay("Exporting"), [&](const Monitor& monitor) {
    flaws = exportLesson(lesson, session_.engine(), lessonProfile(), {format, forStudents, theme}, path, monitor);
  });
  if (!flaws.empty())
    emit notices().posted(qsay("{} was exported, but the lesson has mistakes:", fileNameOf(path)) + "\n" +
                          qstr(joined(flaws, "\n")));
}

}  // namespace wb
