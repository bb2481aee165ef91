#pragma once

#include <QWidget>

#include "gpu/engine/staging.h"
#include "ui/lecture/lesson_document.h"

class QFormLayout;
class QLabel;
class QLineEdit;
class QListWidget;
class QProgressBar;

namespace wb {

/// The open lesson's steps and their texts, with what is wrong in them.
class LessonEditor : public QWidget {
  Q_OBJECT

 public:
  LessonEditor(LessonDocument& document, Engine& engine, QWidget* parent = nullptr);
  /// Rows of buttons above the steps.
  void addButtons(const QList<QAction*>& actions);
  void focusSteps();

 signals:
  void stepChosen();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  QWidget* stepForm();
  void addTextField(QFormLayout* form, const char* name, const QString& label, int lines,
                    std::string LessonStep::* member, LessonDocument::Field field);
  void addChoices(QFormLayout* form);
  void editStep(LessonDocument::Field field, const std::function<void(LessonStep&)>& change);

  void follow();
  void listSteps();
  void check();

  LessonDocument& document_;
  QLineEdit* title_;
  QListWidget* steps_;
  QProgressBar* progress_;
  QLabel* flawsLabel_;
  QWidget* form_ = nullptr;
  std::vector<std::function<void(const LessonStep& shown)>> updaters_;
  bool following_ = false;
  bool typing_ = false;

  std::vector<std::vector<StepFlaw>> flaws_;  ///< Of each step, as last checked.
  LessonChecker checker_;                     ///< Used only by the jobs of `checking_`, which ends first.
  Jobs checking_;
};

}  // namespace wb
