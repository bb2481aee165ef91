#pragma once

#include <QWidget>

#include "ui/figure/figure_view.h"
#include "ui/window/window_parts.h"

class QLabel;
class QStackedWidget;
class QTabBar;

namespace wb {

class CodePane;

/// Edits the scenario on show, with a tab for each one that is open. Every keystroke goes to the session.
class SandboxEditor : public QWidget {
  Q_OBJECT

 public:
  explicit SandboxEditor(const WindowParts& parts, QWidget* parent = nullptr);

 private:
  struct Tab {
    Document* holder;
    CodePane* pane = nullptr;  ///< Made when it is first on show. Each has its own history for Undo.
    bool outdated = true;
  };

  QWidget* examplesBox();
  void follow();
  CodePane& paneOf(Tab& tab);
  /// Null while no scenario is on show.
  [[nodiscard]] CodePane* paneOnShow() const;

  WindowParts parts_;
  std::array<Tab, 3> tabs_;
  QTabBar* tabBar_;
  QStackedWidget* panes_;
  QLabel* verdict_;
};

}  // namespace wb
