#include "ui/lecture/presenter.h"

#include <QtWidgets>

#include "ui/widgets/code_pane.h"
#include "ui/widgets/controls_panel.h"
#include "ui/widgets/dialogs.h"

namespace wb {

void showStep(Session& session, const LessonStep& step) {
  step.experiment.empty() ? session.showScenario(step.scenario)
                          : session.showExperiment(experimentNamed(step.experiment), step.settings);
}

Presenter::Presenter(Session& session, Lesson lesson, int step, const Theme& theme, const ViewOptions& options,
                     QWidget* parent)
    : QWidget(parent, Qt::Window),
      session_(session),
      lesson_(std::move(lesson)),
      theme_(theme),
      options_(options),
      figure_(new FigureView(this)),
      code_(new CodePane(this)),
      controls_(new ControlsPanel(session, this)),
      notice_(plainLabel({}, this)),
      notes_(plainLabel({}, this)) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(qstr(translated(lesson_.title)));
  setAccessibleName(qsay("Presentation"));
  setFocusPolicy(Qt::StrongFocus);
  figure_->setFocusPolicy(Qt::NoFocus);
  code_->setFocusPolicy(Qt::NoFocus);
  code_->setTheme(theme);
  code_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  code_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  controls_->setAutoFillBackground(true);
  notice_->setObjectName("banner");
  notice_->setAlignment(Qt::AlignCenter);
  notice_->setWordWrap(true);
  notice_->hide();
  notes_->setObjectName("notes");
  notes_->setWindowFlag(Qt::Window);
  notes_->setAttribute(Qt::WA_ShowWithoutActivating);
  notes_->setWindowTitle(qsay("Speaker notes"));
  notes_->setAccessibleName(notes_->windowTitle());
  notes_->setWordWrap(true);
  notes_->setMargin(28);
  notes_->setAlignment(Qt::AlignTop);
  notes_->setFont(interfaceFont(22));
  notes_->resize(820, 620);
  qApp->installEventFilter(this);

  connect(&session, &Session::exhibitChanged, this, &Presenter::followResult);
  connect(&session, &Session::notice, this, [this](const QString& message) {
    notice_->setText(message);
    arrange();
  });
  connect(figure_, &FigureView::linesRunning, code_, &CodePane::lightLines);
  auto* ticker = new QTimer(this);
  connect(ticker, &QTimer::timeout, this, &Presenter::updateNotes);
  ticker->start(1000);
  clock_.start();
  go(step, Phase::Question);
}

void Presenter::start() {
  const QList<QScreen*> screens = QGuiApplication::screens();
  setGeometry(screens.back()->geometry());
  if (screens.size() > 1) {
    notes_->setGeometry(screens.front()->availableGeometry());
    notes_->show();
  }
  showFullScreen();
  activateWindow();
  setFocus();
}

void Presenter::go(int step, Phase phase) {
  const bool reveals = step == step_ && phase_ == Phase::Question && phase == Phase::Reveal;
  phase_ = phase;
  blank_ = false;
  notice_->clear();
  if (std::exchange(step_, step) != step) {
    picture_ = lesson_.steps[step].picture;
    withControls_ = false;
    showStep(session_, lesson_.steps[step]);
    followResult(false);
  }
  arrange();
  if (reveals) figure_->play();
  if (!reveals && figure_->playing()) figure_->stop();
}

void Presenter::advance(int direction) {
  constexpr int phases = 3;
  const int position = step_ * phases + static_cast<int>(phase_) + direction;
  if (blank_) return go(step_, phase_);
  if (position >= 0 && position < phases * std::ssize(lesson_.steps))
    go(position / phases, static_cast<Phase>(position % phases));
}

void Presenter::followResult(bool refinement) {
  const std::shared_ptr<Exhibit>& exhibit = session_.exhibit();
  const bool wasPlaying = figure_->playing();
  const Scene scene{exhibit, exhibit->presentation.pictureIndexOrFirst(picture_), &theme_, options_};
  slide_.emplace(lesson_.steps[step_], scene, placeIn(lesson_, step_));
  figure_->setScene(scene, refinement);
  code_->showCode(exhibit->presentation.code);
  arrange();
  if (wasPlaying && phase_ == Phase::Reveal) figure_->play();
}

QRect Presenter::explanationArea() const {
  return rect().adjusted(0, static_cast<int>(height() * (1 - kExplanationShare)), 0, 0);
}

void Presenter::arrange() {
  if (!slide_) return;
  const double unit = std::min(width() / 64.0, height() / 36.0);
  const bool revealed = phase_ != Phase::Question && !blank_;
  const QRect strip = explanationArea();
  // One strip under the picture holds the controls, the explanation or the code.
  const bool code = revealed && withCode_ && !withControls_ && phase_ == Phase::Reveal &&
                    slide_->scene.exhibit->presentation.pictures[slide_->scene.picture].timeline() != nullptr;
  figure_->setGeometry(0, 0, width(), code || withControls_ || phase_ == Phase::Explanation ? strip.top() : height());
  figure_->setVisible(revealed);
  code_->setFont(codeFont(static_cast<int>(0.9 * unit)));
  code_->setGeometry(strip.adjusted(0, 2, 0, 0));
  code_->setVisible(code);
  if (const QString sheet = QString("* { font-size: %1px; }").arg(static_cast<int>(0.95 * unit));
      sheet != controls_->styleSheet())
    controls_->setStyleSheet(sheet);
  controls_->setGeometry(strip);
  controls_->setVisible(revealed && withControls_);
  notice_->setFont(interfaceFont(static_cast<int>(0.8 * unit)));
  notice_->setGeometry(0, 0, width(), static_cast<int>(2.1 * unit));
  notice_->setVisible(!blank_ && !notice_->text().isEmpty());
  setAccessibleDescription(phase_ == Phase::Question ? slide_->question : slide_->explanation);
  updateNotes();
  update();
}

void Presenter::updateNotes() {
  const std::array next{
      qsay("the reveal"), qsay("the explanation"),
      step_ + 1 < std::ssize(lesson_.steps) ? qstr(translated(lesson_.steps[step_ + 1].title)) : qsay("the end")};
  QStringList parts{
      slide_->place + "    " + QTime(0, 0).addMSecs(static_cast<int>(clock_.elapsed())).toString("H:mm:ss"),
      slide_->question,
      slide_->answer < 0 ? QString() : slide_->answerLine(),
      slide_->notes,
      slide_->explanation,
      qsay("Next: {}", next.at(static_cast<size_t>(phase_)).toStdString()),
      qsay("Keys: 1–6 the room's choice · P play · K controls · C code · V next picture · W why · N notes · B blank · "
           "Esc end")};
  parts.removeAll(QString());
  notes_->setText(parts.join("\n\n"));
}

void Presenter::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const int vote = votes_.contains(step_) ? votes_[step_] : -1;
  painter.fillRect(rect(), blank_ ? QColor(Qt::black) : theme_.rule);
  if (blank_) return;
  if (phase_ == Phase::Question) paintQuestion(painter, rect(), *slide_, vote);
  if (phase_ == Phase::Explanation) paintExplanation(painter, explanationArea(), *slide_, vote);
}

void Presenter::resizeEvent(QResizeEvent* /*event*/) { arrange(); }
void Presenter::mouseReleaseEvent(QMouseEvent* event) { advance(event->button() == Qt::RightButton ? -1 : 1); }

// The clicker must work wherever the focus is: on the slide, in the notes, or in the main window on the other screen.
bool Presenter::eventFilter(QObject* watched, QEvent* event) {
  const bool pressed = event->type() == QEvent::KeyPress;
  if ((!pressed && event->type() != QEvent::ShortcutOverride) || !watched->isWidgetType()) return false;
  if (QApplication::activePopupWidget() != nullptr || QApplication::activeModalWidget() != nullptr) return false;
  auto& key = static_cast<QKeyEvent&>(*event);
  key.accept();  // Accepting an override keeps every shortcut from firing.
  if (!pressed) return true;
  const bool clicker = key.key() == Qt::Key_PageDown || key.key() == Qt::Key_PageUp || key.key() == Qt::Key_Escape;
  const bool adjusting = controls_->isVisible() && controls_->isAncestorOf(QApplication::focusWidget());
  if (adjusting && !clicker && watched != this) return false;
  // What a control leaves unused comes up to here. The Return that ends typing must not turn the page.
  const PresenterCommand command = presenterCommandFor(key);
  const bool turnsPage = command == PresenterCommand::Forward || command == PresenterCommand::Back;
  if (!adjusting || clicker || !turnsPage) obey(command, key);
  return true;
}

void Presenter::obey(PresenterCommand command, QKeyEvent& key) {
  using enum PresenterCommand;
  switch (command) {
    case Nothing: return;
    case Forward: advance(1); break;
    case Back: advance(-1); break;
    case FirstStep: go(0, Phase::Question); break;
    case LastStep: go(static_cast<int>(lesson_.steps.size()) - 1, Phase::Explanation); break;
    case Vote: vote(key.key() - Qt::Key_1); break;
    case Blank: blank_ = !blank_; break;
    case Play: figure_->playing() ? figure_->stop() : figure_->play(); break;
    case Controls: withControls_ = !withControls_ && phase_ != Phase::Question; break;
    case Code: withCode_ = !withCode_; break;
    case Notes: notes_->setVisible(!notes_->isVisible()); break;
    case NextPicture: showNextPicture(); break;
    case Callouts: toggleCallouts(); break;
    case MovePicture:
      // Handed over directly. A sent event that the picture does not use would come back up to this widget.
      if (figure_->isVisible()) static_cast<QObject*>(figure_)->event(&key);
      break;
    case Leave:
      if (!std::exchange(withControls_, false)) return static_cast<void>(close());
      break;
  }
  arrange();
  setFocus();
  if (command == Controls && withControls_) focusNextChild();
}

void Presenter::vote(int choice) {
  if (choice < slide_->choices.size()) votes_[step_] = choice;
}

void Presenter::showNextPicture() {
  const std::vector<Picture>& pictures = slide_->scene.exhibit->presentation.pictures;
  picture_ = pictures[(slide_->scene.picture + 1) % pictures.size()].key;
  followResult(false);
}

void Presenter::toggleCallouts() {
  options_.callouts = !options_.callouts;
  followResult(true);
}

void Presenter::closeEvent(QCloseEvent* /*event*/) {
  qApp->removeEventFilter(this);
  notes_->hide();
  emit finished(step_);
}

}  // namespace wb
