#include "ui/window/lesson_menu.h"

#include <QtWidgets>

#include "gpu/engine/data_export.h"
#include "gpu/lessons/lesson_editing.h"
#include "ui/lecture/handout.h"
#include "ui/lecture/lesson_editor.h"
#include "ui/lecture/presenter.h"
#include "ui/lecture/show_step.h"
#include "ui/widgets/dialogs.h"

namespace wb {

namespace {

StepView viewOnShow(const Session& session, const Scene& scene) {
  StepView view;
  view.picture = scene.exhibit->presentation.pictures[scene.picture].key;
  view.options = session.options();
  view.stage = scene.stage;
  if (scene.range && scene.range->end > 0) view.zoom = {std::max<Nanoseconds>(0, scene.range->start), scene.range->end};
  if (!session.baseline() || std::holds_alternative<SweepSubject>(*session.baseline())) return view;
  view.baseline = stepSubjectOf(*session.baseline());
  if (!view.baseline) throw InputError(say("A step cannot keep a baseline that comes from a file. Unpin it first"));
  return view;
}

}  // namespace

LessonMenu::LessonMenu(const WindowParts& parts, LessonEditor& editor)
    : CommandMenu(qsay("&Lesson"), parts.notices, &parts.window),
      parts_(parts),
      session_(parts.session),
      lesson_(parts.lesson),
      editor_(editor) {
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

  connect(&lesson_, &Document::changed, this, &LessonMenu::followLesson);
  connect(&editor_, &LessonEditor::stepChosen, this, &LessonMenu::showLessonStep);
  connect(&parts.scenarios, &ScenarioDocuments::stepWanted, this, &LessonMenu::showLessonStep);
  connect(&session_, &Session::exhibitChanged, this, &LessonMenu::restoreView);
  connect(&session_, &Session::subjectChanged, this, [this] {
    if (!showing_) onShow_.reset();
  });
  followLesson();
}

LessonMenu::~LessonMenu() { delete presenter_; }

void LessonMenu::addEditingCommands() {
  addCommand("newLesson", qsay("New lesson"), QKeySequence::New,
             [this] { openLesson(newLessonText(say("My lesson")), {}); });
  addCommand("addStep", qsay("Add this view as a step"), QKeySequence("Ctrl+L"), [this] { captureStep(false); });
  addCommand("replaceStep", qsay("Use this view in the step"), QKeySequence("Ctrl+U"), [this] { captureStep(true); });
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
  addCommand("recordLesson", qsay("Record on the GPU…"), {}, [this] { recordLesson(); });
  addCommand("handout", qsay("Export handout…"), QKeySequence("Ctrl+H"),
             [this] { exportLessonAs(LessonFormat::Handout); });
  addCommand("slides", qsay("Export slides…"), {}, [this] { exportLessonAs(LessonFormat::Slides); });
  addCommand("figures", qsay("Export figures and code…"), {}, [this] { exportLessonAs(LessonFormat::Figures); });
}

void LessonMenu::followLesson() {
  const LessonStep* step = lesson_.step();
  for (const char* name : {"saveLesson", "saveLessonAs", "closeLesson", "undo", "redo"})
    findChild<QAction*>(name)->setEnabled(lesson_.isOpen());
  for (const char* name :
       {"replaceStep", "stepUp", "stepDown", "removeStep", "present", "recordLesson", "handout", "slides", "figures"})
    findChild<QAction*>(name)->setEnabled(step != nullptr);
  // Undo, a removal or a reload may have changed what the chosen step shows. Its scenario's editor sees to itself.
  if (!onShow_ || step == nullptr) return;
  StepSubject subject = step->subject;
  subject.scenario = onShow_->subject.scenario;
  if (subject != onShow_->subject || step->view != onShow_->view) showLessonStep();
}

bool LessonMenu::openLesson(std::string text, const std::string& path) {
  if (!parts_.documents.open(lesson_, std::move(text), path)) return false;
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
  parts_.scenarios.yieldToStep();
  prepareForStep(session_, step);
  onShow_ = step;
  showSubjectOf(session_, step);
} catch (const std::runtime_error& error) {
  emit notices().posted(qstr(error.what()));
}

void LessonMenu::restoreView(bool refinement) {
  if (!onShow_ || refinement) return;
  parts_.stage.choosePicture(onShow_->view.picture);
  Scene scene = parts_.stage.figure().scene();
  scene.range = onShow_->view.zoom;
  scene.stage = onShow_->view.stage;
  if (scene.range || scene.stage > 0) parts_.stage.figure().setScene(scene);
}

void LessonMenu::captureStep(bool replace) {
  const std::optional<StepSubject> subject = stepSubjectOf(session_.subject());
  if (!subject) throw InputError(say("A step shows an experiment or a scenario, not a file"));
  LessonStep step = replace ? *lesson_.step() : LessonStep();
  step.subject = *subject;
  FigureView& figure = parts_.stage.figure();
  if (figure.playing()) figure.stop();
  step.view = viewOnShow(session_, figure.scene());
  // The picture on show is another subject's while a large scenario is being predicted, or has a mistake.
  if (const auto* shown = session_.result()->as<ScenarioResult>(); subject->isScenario() && shown == nullptr)
    step.view = {step.view.baseline, {}, step.view.options, {}, 0};
  if (replace) return lesson_.editStep(step);

  const Experiment* experiment = session_.experiment();
  step.title = experiment != nullptr ? experiment->name : say("What if?");
  step.question = experiment != nullptr ? experiment->question : "";
  step.explanation = experiment != nullptr ? experiment->explanation : "";
  if (!lesson_.isOpen()) parts_.documents.open(lesson_, newLessonText(say("My lesson")));
  lesson_.addStep(step);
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
  if (!session_.gpu().ready())
    throw RunError(say("Live runs need an NVIDIA GPU and its driver, here or on a machine that ssh can reach."));
  const std::string path = askSavePath(&parts_.window, qsay("Record on the GPU…"), "lesson.warpboard", resultFilter());
  if (path.empty()) return;
  requireResultPath(path);
  const RecordingPlan plan = recordingPlanOf(lesson_.lesson());
  RecordingOutcome outcome;
  session_.gpu().runAlone(&parts_.window, qsay("Recording"),
                          [&](const Monitor& monitor) { outcome = session_.engine().record(plan, monitor); });
  session_.engine().recordings().prefer(outcome.archive);
  outcome.archive.save(path);
  rememberFile(path);
  outcome.report.resize(std::min<size_t>(outcome.report.size(), 24));
  showMessage(&parts_.window, qsay("Recorded {} results to {}", outcome.archive.entries.size(), fileNameOf(path)),
              qstr(joined(outcome.report, "\n")));
}

void LessonMenu::exportLessonAs(LessonFormat format) {
  const std::string path =
      format == LessonFormat::Figures
          ? QFileDialog::getExistingDirectory(&parts_.window, qsay("Export figures and code…")).toStdString()
          : askSavePath(&parts_.window, qsay("Export"), format == LessonFormat::Slides ? "slides.pdf" : "handout.pdf",
                        "PDF (*.pdf)");
  if (path.empty()) return;
  const Lesson lesson = lesson_.lesson();
  const Theme& theme = format == LessonFormat::Handout ? Theme::light() : parts_.stage.theme();
  std::vector<std::string> flaws;
  runWithProgress(&parts_.window, qsay("Exporting"), [&](const Monitor& monitor) {
    flaws = exportLesson(lesson, session_.engine(), lessonProfile(), theme, format, path, monitor);
  });
  emit notices().posted(qstr(joined(flaws, "\n")));
}

}  // namespace wb
