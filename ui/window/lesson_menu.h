#pragma once

#include <QPointer>

#include "ui/window/command_menu.h"
#include "ui/window/window_parts.h"

namespace wb {

class LessonEditor;
class Presenter;
enum class LessonFormat : std::uint8_t;

/// Writing, presenting, recording and handing out the open lesson.
class LessonMenu : public CommandMenu {
 public:
  LessonMenu(const WindowParts& parts, LessonEditor& editor);
  ~LessonMenu() override;

  void openLesson(const Lesson& lesson, const std::string& path);
  /// Asks what to do with unsaved edits. False when the user wants to keep the lesson open.
  bool closeLesson();
  bool mayLeaveLesson();

 private:
  void showLessonStep();
  void captureStep(bool replace);
  bool saveLesson(bool askForPath);
  void present();
  void recordLesson();
  void exportLessonAs(LessonFormat format);

  QWidget& window_;
  Session& session_;
  Stage& stage_;
  LessonDocument& lesson_;
  LessonEditor& editor_;
  QPointer<Presenter> presenter_;
};

}  // namespace wb
