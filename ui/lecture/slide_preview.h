#pragma once

#include <QTimer>
#include <QWidget>

#include "ui/lecture/lesson_document.h"
#include "ui/lecture/slide.h"

namespace wb {

/// What the main window cannot show of the chosen step: its page, or its question. It keeps its room for a step with
/// neither, so that the fields do not move under the pointer.
class SlidePreview : public QWidget {
 public:
  SlidePreview(const LessonDocument& document, Recordings& recordings, QWidget* parent = nullptr);

  [[nodiscard]] int heightForWidth(int width) const override { return width * 9 / 16; }
  /// Which of the author's texts it shows. Empty for those as written.
  void setLanguage(const std::string& language);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  std::optional<Slide> slide_;
  bool asks_ = false;
  std::string language_;
  QTimer pause_;  ///< An image takes longer to read than a key to type.
};

}  // namespace wb
