#pragma once

#include <QWidget>

#include "ui/figure/figure_view.h"

class QLabel;
class QLineEdit;
class QTableView;

namespace wb {

/// The spans of the timeline on show as a searchable table. Choosing a row chooses its span, and the other way round.
class CallList : public QWidget {
  Q_OBJECT

 public:
  explicit CallList(FigureView& figure, QWidget* parent = nullptr);
  /// Catches up with the figure's picture and selection.
  void follow();

 private:
  class Model;
  void search();

  FigureView& figure_;
  Model* model_;
  QLineEdit* query_;
  QLabel* count_;
  QTableView* table_;
  bool following_ = false;
};

}  // namespace wb
