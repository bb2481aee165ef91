#pragma once

#include <QUndoStack>

#include "gpu/lessons/lesson.h"

namespace wb {

/// The lesson that is open, with its history of edits.
class LessonDocument : public QObject {
  Q_OBJECT

 public:
  /// Starts afresh. `path` is empty for a lesson that has no text file of its own.
  void open(Lesson lesson, std::string path);
  void close();
  /// Consecutive edits with the same positive `field` are one step of Undo.
  void edit(Lesson changed, int step, int field = -1);
  /// Throws RunError, and then stays unsaved.
  void saveAs(const std::string& path);
  void setStep(int step);

  [[nodiscard]] bool isOpen() const { return open_; }
  [[nodiscard]] const Lesson& lesson() const { return lesson_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  /// -1 when there are no steps.
  [[nodiscard]] int step() const { return step_; }
  QUndoStack& history() { return history_; }

 signals:
  void changed();

 private:
  class Edit;
  void assign(const Lesson& lesson, int step);

  bool open_ = false;
  Lesson lesson_;
  std::string path_;
  int step_ = -1;
  QUndoStack history_;
};

}  // namespace wb
