#pragma once

#include <QMenu>

#include "ui/widgets/notices.h"

namespace wb {

/// A menu whose commands' failures become notices. `name` is a command's object name.
class CommandMenu : public QMenu {
 public:
  CommandMenu(const QString& title, Notices& notices, QWidget* parent) : QMenu(title, parent), notices_(notices) {}

  QAction* addCommand(const char* name, const QString& text, const QKeySequence& keys,
                      const std::function<void()>& command);
  QAction* addToggle(const char* name, const QString& text, const QKeySequence& keys, bool on,
                     const std::function<void(bool)>& command);
  CommandMenu* addSubmenu(const QString& title);

 protected:
  [[nodiscard]] Notices& notices() const { return notices_; }

 private:
  Notices& notices_;
};

/// Keeps a window's Ctrl commands working while a text field has the focus. On X11 those fields would take Ctrl+E,
/// Ctrl+D, Ctrl+U and others as Emacs's editing keys.
void keepCommandKeysFromTextFields(QWidget& window);

}  // namespace wb
