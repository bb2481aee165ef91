#pragma once

#include "ui/lecture/lesson_document.h"
#include "ui/window/stage.h"

namespace wb {

/// What the menus work on. All of it outlives them.
struct WindowParts {
  QWidget& window;
  Session& session;
  Notices& notices;
  Stage& stage;
  LessonDocument& lesson;
};

}  // namespace wb
