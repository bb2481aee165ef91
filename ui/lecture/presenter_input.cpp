#include <QtWidgets>

#include "ui/lecture/presenter.h"
#include "ui/lecture/show_step.h"
#include "ui/widgets/focus_bar.h"

namespace wb {

void Presenter::mouseReleaseEvent(QMouseEvent* event) { advance(event->button() == Qt::RightButton ? -1 : 1); }

// The clicker must work wherever the focus is: on the slide, in the notes, or in the main window on the other screen.
bool Presenter::eventFilter(QObject* watched, QEvent* event) {
  const bool pressed = event->type() == QEvent::KeyPress;
  if ((!pressed && event->type() != QEvent::ShortcutOverride) || !watched->isWidgetType()) return false;
  if (QApplication::activePopupWidget() != nullptr || QApplication::activeModalWidget() != nullptr) return false;
  auto& key = static_cast<QKeyEvent&>(*event);
  key.accept();  // Accepting an override keeps every shortcut from firing.
  if (!pressed) return true;
  // Space would press a button, such as the one that resets the GPU. Only a text field needs it.
  const bool clicker = key.key() == Qt::Key_PageDown || key.key() == Qt::Key_PageUp || key.key() == Qt::Key_Escape ||
                       (key.key() == Qt::Key_Space && qobject_cast<QLineEdit*>(focusWidget()) == nullptr);
  const bool adjusting = controlsOfStep()->isVisible() && controlsOfStep()->isAncestorOf(focusWidget());
  if (adjusting && !clicker && watched != this) return false;
  if (!adjusting && takeGuess(key)) {
    update();
    return true;
  }
  // What a control leaves unused comes up to here. The Return that ends typing must not turn the page.
  const PresenterCommand command = presenterCommandFor(key);
  const bool turnsPage = command == PresenterCommand::Forward || command == PresenterCommand::Back;
  if (!adjusting || clicker || !turnsPage) obey(command, key);
  return true;
}

void Presenter::obey(PresenterCommand command, QKeyEvent& key) {
  using enum PresenterCommand;
  const int last = static_cast<int>(lesson_.steps.size()) - 1;
  switch (command) {
    case Nothing: return;
    case Forward: advance(1); break;
    case Back: advance(-1); break;
    case FirstStep: go(0, phasesAt(0).front()); break;
    case LastStep: go(last, phasesAt(last).back()); break;
    case Blank: blank_ = !blank_; break;
    case Play:
      if (!figure_->isVisible()) break;
      if (showsProgram() && pictureKeyOf(slide_.scene) == program_picture::kSteps) {
        focusBar_->togglePlaying();
      } else {
        figure_->playing() ? figure_->stop() : figure_->play();
      }
      break;
    case StepForward:
    case StepBack:
    case NextWarp:
    case ToFault: moveFocus(command); break;
    case Run: return runProgram();
    case Controls: withControls_ = !withControls_ && phase_ != Phase::Question && slide_.page == Page::None; break;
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

// While the question is on show there is no picture to move and no code to hide, so letters are free to be choices.
bool Presenter::takeGuess(const QKeyEvent& key) {
  if (!isBare(key) || blank_) return false;
  Guess& guess = guesses_[step_];
  const bool asking = phase_ == Phase::Question;
  if (!slide_.asksNumber) {
    const int choice = choiceFor(key, asking);
    if (choice < 0 || choice >= slide_.choices.size()) return false;
    guess.choice = choice;
    return true;
  }
  if (!asking) return false;
  QString& typed = guess.number;
  const bool digit = key.key() >= Qt::Key_0 && key.key() <= Qt::Key_9;
  const bool point =
      (key.key() == Qt::Key_Period || key.key() == Qt::Key_Comma) && !typed.isEmpty() && !typed.contains('.');
  if (key.key() == Qt::Key_Backspace && !typed.isEmpty()) {
    typed.chop(1);
  } else if (digit || point || (key.key() == Qt::Key_Minus && typed.isEmpty())) {
    constexpr int longest = 12;
    typed = (typed + QChar(key.key())).left(longest);
  } else {
    return false;
  }
  return true;
}

// From any other picture of a program, these keys first bring up that of its steps.
void Presenter::moveFocus(PresenterCommand command) {
  ProgramLens& lens = session_.lens();
  if (!showsProgram() || !figure_->isVisible() || lens.program() == nullptr || lens.program()->launches.empty()) return;
  focusBar_->stop();
  const bool stepping = pictureKeyOf(slide_.scene) == program_picture::kSteps;
  if (command == PresenterCommand::ToFault && !lens.focusOnFault(lens.focus().finding)) return;
  if (!stepping) {
    view_.picture = program_picture::kSteps;
    showSlide(session_.exhibit(), false);
  } else if (command == PresenterCommand::NextWarp) {
    ProgramFocus focus = lens.focus();
    const BlockChoice choice = lens.presenter()->choiceOf(focus);
    const KernelRun& kernel = lens.program()->kernels[lens.program()->launches[choice.launch]];
    const bool isLast = (choice.warp + 1) * kWarpSize >= kernel.block[0] * kernel.block[1] * kernel.block[2];
    focus.launch = choice.launch;
    focus.block = blockIndexOf(choice, kernel);
    focus.warp = isLast ? 0 : choice.warp + 1;
    focus.step = 0;
    lens.setFocus(focus);
  } else if (command != PresenterCommand::ToFault) {
    focusBar_->stepBy(command == PresenterCommand::StepForward ? 1 : -1);
  }
}

void Presenter::runProgram() try {
  if (!runProgramsOf(session_, lesson_.steps[step_], this)) return;
  notice_->clear();
  enterStep();
} catch (const Cancelled&) {
  arrange();
} catch (const std::runtime_error& error) {
  showNotice(qstr(error.what()));
}

void Presenter::showNextPicture() {
  if (!slide_.scene.exhibit) return;
  const std::vector<Picture>& pictures = slide_.scene.exhibit->presentation.pictures;
  view_.picture = pictures[(slide_.scene.picture + 1) % pictures.size()].key;
  showSlide(slide_.scene.exhibit, false);
}

void Presenter::toggleCallouts() {
  view_.options.callouts = !view_.options.callouts;
  showSlide(slide_.scene.exhibit, true);
}

}  // namespace wb
