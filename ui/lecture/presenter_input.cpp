#include <QtWidgets>

#include "ui/lecture/presenter.h"
#include "ui/widgets/controls_panel.h"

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
  const bool adjusting = controls_->isVisible() && controls_->isAncestorOf(focusWidget());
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
    case Play:
      if (figure_->isVisible()) figure_->playing() ? figure_->stop() : figure_->play();
      break;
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
  if (choice < slide_.choices.size()) votes_[step_] = choice;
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
