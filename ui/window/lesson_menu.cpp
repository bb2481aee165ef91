#include "ui/window/lesson_menu.h"

#include <QtWidgets>

#include "gpu/engine/data_export.h"
#include "gpu/predictor/scenario.h"
#include "ui/lecture/handout.h"
#include "ui/lecture/lesson_editor.h"
#include "ui/lecture/presenter.h"
#include "ui/widgets/dialogs.h"

namespace wb {

LessonMenu::LessonMenu(const WindowParts& parts, LessonEditor& editor)
    : CommandMenu(qsay("&Lesson"), parts.notices, &parts.window),
      window_(parts.window),
      session_(parts.session),
      stage_(parts.stage),
      lesson_(parts.lesson),
      editor_(editor) {
  addCommand("newLesson", qsay("New lesson"), QKeySequence::New, [this] { openLesson({say("My lesson"), {}}, {}); });
  QAction* add =
      addCommand("addStep", qsay("Add this view as a step"), QKeySequence("Ctrl+L"), [this] { captureStep(false); });
  QAction* replace = addCommand("replaceStep", qsay("Use this view in the step"), QKeySequence("Ctrl+U"),
                                [this] { captureStep(true); });
  QAction* up = addCommand("stepUp", qsay("Move step up"), QKeySequence("Alt+Up"), [this] { editor_.moveStep(-1); });
  QAction* down =
      addCommand("stepDown", qsay("Move step down"), QKeySequence("Alt+Down"), [this] { editor_.moveStep(1); });
  QAction* remove =
      addCommand("removeStep", qsay("Remove step"), QKeySequence("Alt+Del"), [this] { editor_.removeStep(); });
  QAction* undo = addCommand("undo", qsay("Undo"), QKeySequence::Undo, [this] { lesson_.history().undo(); });
  QAction* redo = addCommand("redo", qsay("Redo"), QKeySequence::Redo, [this] { lesson_.history().redo(); });
  addSeparator();
  QAction* save = addCommand("saveLesson", qsay("Save lesson"), QKeySequence::Save, [this] { saveLesson(false); });
  QAction* saveAs = addCommand("saveLessonAs", qsay("Save lesson as…"), {}, [this] { saveLesson(true); });
  QAction* close = addCommand("closeLesson", qsay("Close lesson"), QKeySequence("Ctrl+W"), [this] { closeLesson(); });
  addSeparator();
  QAction* present = addCommand("present", qsay("Present"), Qt::Key_F5, [this] { this->present(); });
  QAction* record = addCommand("recordLesson", qsay("Record on the GPU…"), {}, [this] { recordLesson(); });
  QAction* handout = addCommand("handout", qsay("Export handout…"), QKeySequence("Ctrl+H"),
                                [this] { exportLessonAs(LessonFormat::Handout); });
  QAction* slides = addCommand("slides", qsay("Export slides…"), {}, [this] { exportLessonAs(LessonFormat::Slides); });
  QAction* figures =
      addCommand("figures", qsay("Export figures and code…"), {}, [this] { exportLessonAs(LessonFormat::Figures); });

  for (const auto& [action, text] : {std::pair{add, qsay("Add view")},
                                     {replace, qsay("Use view")},
                                     {up, QString("↑")},
                                     {down, QString("↓")},
                                     {remove, qsay("Remove")},
                                     {save, qsay("Save")},
                                     {record, qsay("Record")},
                                     {handout, qsay("Handout")},
                                     {close, qsay("Close")}}) {
    action->setIconText(text);
  }
  editor_.addButtons({present, record, handout, save, close});
  editor_.addButtons({add, replace, up, down, remove});
  const auto enable = [=, this] {
    for (QAction* action : {save, saveAs, close, undo, redo}) action->setEnabled(lesson_.isOpen());
    for (QAction* action : {replace, up, down, remove, present, record, handout, slides, figures})
      action->setEnabled(lesson_.step() >= 0);
  };
  connect(&lesson_, &LessonDocument::changed, this, enable);
  connect(&editor_, &LessonEditor::stepChosen, this, &LessonMenu::showLessonStep);
  enable();
}

LessonMenu::~LessonMenu() { delete presenter_; }

bool LessonMenu::closeLesson() {
  if (!mayLeaveLesson()) return false;
  lesson_.close();
  return true;
}

void LessonMenu::openLesson(const Lesson& lesson, const std::string& path) {
  if (!mayLeaveLesson()) return;
  lesson_.open(lesson, path);
  showLessonStep();
  editor_.focusSteps();
  // It opens all the same, so that the mistake can be mended here.
  checkLesson(lesson, session_.engine(), session_.profile());
}

void LessonMenu::showLessonStep() {
  if (lesson_.step() < 0) return;
  const LessonStep& step = lesson_.lesson().steps[lesson_.step()];
  showStep(session_, step);
  stage_.choosePicture(step.picture);
}

void LessonMenu::captureStep(bool replace) {
  const Presentation& shown = session_.exhibit()->presentation;
  const Experiment* experiment = session_.experiment();
  if (!session_.canRun() || std::holds_alternative<SweepSubject>(session_.subject()))
    throw InputError(say("A step shows an experiment or a scenario, not a file or a sweep"));
  if (experiment == nullptr) parseScenario(session_.scenario()->text);
  if (!lesson_.isOpen()) lesson_.open({say("My lesson"), {}}, {});
  Lesson changed = lesson_.lesson();
  if (!replace && changed.steps.size() == kMaxLessonSteps)
    throw InputError(say("the limit is {} steps", kMaxLessonSteps));
  const int index = lesson_.step() + (replace ? 0 : 1);
  LessonStep& step = replace ? changed.steps.at(index) : *changed.steps.emplace(changed.steps.begin() + index);
  step.experiment = experiment != nullptr ? experiment->id : "";
  step.settings = experiment != nullptr ? session_.settings() : Settings();
  step.scenario = experiment != nullptr ? "" : session_.scenario()->text;
  step.picture = shown.pictures[stage_.figure().scene().picture].key;
  if (!replace) {
    step.title = experiment != nullptr ? experiment->name : shown.title;
    step.question = experiment != nullptr ? experiment->question : "";
    step.explanation = experiment != nullptr ? experiment->explanation : "";
  }
  lesson_.edit(changed, index);
}

bool LessonMenu::saveLesson(bool askForPath) {
  const std::string path =
      askForPath || lesson_.path().empty()
          ? askSavePath(&window_, qsay("Save lesson"), "lesson.lesson", qsay("Lessons") + " (*.lesson)")
          : lesson_.path();
  if (path.empty()) return false;
  lesson_.saveAs(path);
  rememberFile(path);
  return true;
}

bool LessonMenu::mayLeaveLesson() {
  if (lesson_.history().isClean()) return true;
  const auto answer =
      QMessageBox::question(&window_, "Warpboard", qsay("The lesson has unsaved changes. Save them?"),
                            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
  bool saved = false;
  if (answer == QMessageBox::Save) notices().attempt([&] { saved = saveLesson(false); });
  return saved || answer == QMessageBox::Discard;
}

void LessonMenu::present() {
  if (presenter_ != nullptr) return;
  checkLesson(lesson_.lesson(), session_.engine(), session_.profile());
  stage_.setPaused(true);
  presenter_ = new Presenter(session_, lesson_.lesson(), lesson_.step(), stage_.theme(), session_.options(), &window_);
  connect(presenter_, &Presenter::finished, this, [this](int step) {
    presenter_.clear();
    stage_.setPaused(false);
    lesson_.setStep(step);
    showLessonStep();
    window_.activateWindow();
  });
  presenter_->start();
}

void LessonMenu::recordLesson() {
  if (!session_.gpu().ready())
    throw RunError(say("Live runs need an NVIDIA GPU and its driver, here or on a machine that ssh can reach."));
  const std::string path = askSavePath(&window_, qsay("Record on the GPU…"), "lesson.warpboard", resultFilter());
  if (path.empty()) return;
  requireResultPath(path);
  const RecordingPlan plan = recordingPlanOf(lesson_.lesson());
  RecordingOutcome outcome;
  session_.gpu().runAlone(&window_, qsay("Recording"),
                          [&](const Monitor& monitor) { outcome = session_.engine().record(plan, monitor); });
  session_.engine().recordings().prefer(outcome.archive);
  outcome.archive.save(path);
  rememberFile(path);
  outcome.report.resize(std::min<size_t>(outcome.report.size(), 24));
  showMessage(&window_, qsay("Recorded {} results to {}", outcome.archive.entries.size(), fileNameOf(path)),
              qstr(joined(outcome.report, "\n")));
}

void LessonMenu::exportLessonAs(LessonFormat format) {
  const std::string path =
      format == LessonFormat::Figures
          ? QFileDialog::getExistingDirectory(&window_, qsay("Export figures and code…")).toStdString()
          : askSavePath(&window_, qsay("Export"), format == LessonFormat::Slides ? "slides.pdf" : "handout.pdf",
                        "PDF (*.pdf)");
  if (!path.empty())
    exportLesson(lesson_.lesson(), session_.engine(), session_.profile(),
                 format == LessonFormat::Handout ? Theme::light() : stage_.theme(), format, path);
}

}  // namespace wb
