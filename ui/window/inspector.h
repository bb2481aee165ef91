#pragma once

#include <QTabWidget>

#include "ui/figure/figure_view.h"

class QTextEdit;

namespace wb {

class CallList;
class CodePane;

/// The tabs under the picture: why things happened, the code that ran, the numbers, and the list of calls.
class Inspector : public QTabWidget {
  Q_OBJECT

 public:
  explicit Inspector(FigureView& figure, QWidget* parent = nullptr);

 private:
  void refresh();
  void explainSubject(const Scene& scene);
  void explainSelection(const Scene& scene, const Selection& selection);
  void listNumbers(const Scene& scene);

  FigureView& figure_;
  QTextEdit* why_;
  CodePane* code_;
  QTextEdit* numbers_;
  CallList* calls_;
};

}  // namespace wb
