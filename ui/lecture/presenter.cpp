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

void Presenter::keyPressEvent(QKeyEvent* event) {
  if (!handleKey(event->key())) QCoreApplication::sendEvent(figure_, event);
  event->accept();
}

bool Presenter::eventFilter(QObject* watched, QEvent* event) {
  // The clicker must work wherever the focus is: in a control, or in the notes on the other screen.
  auto* widget = qobject_cast<QWidget*>(watched);
  if (event->type() != QEvent::KeyPress || widget == nullptr || widget == this) return false;
  const int key = dynamic_cast<QKeyEvent&>(*event).key();
  const bool inControls = controls_->isAncestorOf(widget) && QApplication::activePopupWidget() == nullptr;
  return (widget == notes_ ||
          (inControls && (key == Qt::Key_PageDown || key == Qt::Key_PageUp || key == Qt::Key_Escape))) &&
         handleKey(key);
}

bool Presenter::handleKey(int key) {
  const std::vector<Picture>& pictures = slide_->scene.exhibit->presentation.pictures;
  switch (key) {
    case Qt::Key_PageDown:
    case Qt::Key_Right:
    case Qt::Key_Down:
    case Qt::Key_Space:
    case Qt::Key_Return: advance(1); break;
    case Qt::Key_PageUp:
    case Qt::Key_Left:
    case Qt::Key_Up:
    case Qt::Key_Backspace: advance(-1); break;
    case Qt::Key_Home: go(0, Phase::Question); break;
    case Qt::Key_End: go(static_cast<int>(lesson_.steps.size()) - 1, Phase::Explanation); break;
    case Qt::Key_B:
    case Qt::Key_Period: blank_ = !blank_; break;
    case Qt::Key_P: figure_->playing() ? figure_->stop() : figure_->play(); break;
    case Qt::Key_C: withCode_ = !withCode_; break;
    case Qt::Key_N: notes_->setVisible(!notes_->isVisible()); break;
    case Qt::Key_K: withControls_ = !withControls_ && phase_ != Phase::Question; break;
    case Qt::Key_V:
      picture_ = pictures[(slide_->scene.picture + 1) % pictures.size()].key;
      followResult(false);
      break;
    case Qt::Key_W:
      options_.callouts = !options_.callouts;
      followResult(true);
      break;
    case Qt::Key_Escape:
      if (!std::exchange(withControls_, false)) return close();
      break;
    default:
      if (key < Qt::Key_1 || key >= Qt::Key_1 + slide_->choices.size()) return false;
      votes_[step_] = key - Qt::Key_1;
  }
  arrange();
  key == Qt::Key_K&& withControls_ ? static_cast<void>(focusNextChild()) : setFocus();
  return true;
}

void Presenter::closeEvent(QCloseEvent* /*event*/) {
  notes_->hide();
  emit finished(step_);
}

}  // namespace wb
