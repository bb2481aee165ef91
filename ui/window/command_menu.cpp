#include "ui/window/command_menu.h"

#include <QtWidgets>

namespace wb {
namespace {

class CommandKeyFilter : public QObject {
 public:
  explicit CommandKeyFilter(QWidget& window) : QObject(&window), window_(window) {}

  bool eventFilter(QObject* watched, QEvent* event) override {
    if (event->type() != QEvent::ShortcutOverride || !watched->isWidgetType()) return false;
    const auto& key = static_cast<QKeyEvent&>(*event);
    if (static_cast<QWidget*>(watched)->window() != &window_ || !key.modifiers().testFlag(Qt::ControlModifier) ||
        key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo))
      return false;
    const QKeySequence pressed(key.keyCombination());
    // An override that nobody accepts lets the shortcut fire.
    return std::ranges::any_of(window_.findChildren<QAction*>(),
                               [&](const QAction* action) { return action->shortcut() == pressed; });
  }

 private:
  QWidget& window_;
};

}  // namespace

QAction* CommandMenu::addCommand(const char* name, const QString& text, const QKeySequence& keys,
                                 const std::function<void()>& command) {
  QAction* action = addAction(text, keys, this, [this, command] { notices_.attempt(command); });
  action->setObjectName(name);
  return action;
}

QAction* CommandMenu::addToggle(const char* name, const QString& text, const QKeySequence& keys, bool on,
                                const std::function<void(bool)>& command) {
  QAction* action =
      addAction(text, keys, this, [this, command](bool checked) { notices_.attempt([&] { command(checked); }); });
  action->setObjectName(name);
  action->setCheckable(true);
  action->setChecked(on);
  return action;
}

CommandMenu* CommandMenu::addSubmenu(const QString& title) {
  auto* menu = new CommandMenu(title, notices_, this);
  addMenu(menu);
  return menu;
}

void keepCommandKeysFromTextFields(QWidget& window) { qApp->installEventFilter(new CommandKeyFilter(window)); }

}  // namespace wb
