#pragma once

#include <QWidget>

#include "ui/figure/figure_view.h"
#include "ui/widgets/session.h"

class QLabel;

namespace wb {

class CodePane;

/// Edits the scenario. Every keystroke goes to the session, and the text is kept between starts.
class SandboxEditor : public QWidget {
  Q_OBJECT

 public:
  SandboxEditor(Session& session, FigureView& figure, QWidget* parent = nullptr);
  /// Makes the editor's text the subject.
  void activate();

 private:
  /// As one edit, which Undo takes back.
  void replaceText(const QString& text);
  void textEdited();

  Session& session_;
  CodePane* editor_;
  QLabel* verdict_;
};

}  // namespace wb
