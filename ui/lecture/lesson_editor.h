#pragma once

#include <QWidget>

#include "ui/lecture/lesson_document.h"

class QFormLayout;
class QListWidget;

namespace wb {

/// The open lesson's steps and their texts.
class LessonEditor : public QWidget {
  Q_OBJECT

 public:
  explicit LessonEditor(LessonDocument& document, QWidget* parent = nullptr);
  /// Rows of buttons above the steps.
  void addButtons(const QList<QAction*>& actions);
  void moveStep(int distance);
  void removeStep();
  void focusSteps();

 signals:
  void stepChosen();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void addTextField(QFormLayout* form, const QString& label, int lines,
                    const std::function<QString(const LessonStep&)>& read,
                    const std::function<void(LessonStep&, const QString&)>& write);

  void follow();

  LessonDocument& document_;
  QListWidget* steps_;
  std::vector<std::function<void(const LessonStep&)>> updaters_;
  bool following_ = false;
  bool typing_ = false;
};

}  // namespace wb
