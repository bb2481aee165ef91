#include "ui/lecture/lesson_document.h"

#include "gpu/base/errors.h"
#include "gpu/base/text.h"
#include "gpu/platform/files.h"

namespace wb {

/// A lesson is a few kilobytes, so an edit simply keeps both versions.
class LessonDocument::Edit : public QUndoCommand {
 public:
  Edit(LessonDocument& document, Lesson after, int step, int field)
      : document_(document),
        before_(document.lesson_),
        after_(std::move(after)),
        stepBefore_(document.step_),
        stepAfter_(step),
        field_(field) {}

  void undo() override { document_.assign(before_, stepBefore_); }
  void redo() override { document_.assign(after_, stepAfter_); }
  [[nodiscard]] int id() const override { return field_; }
  bool mergeWith(const QUndoCommand* other) override {
    const auto& next = dynamic_cast<const Edit&>(*other);
    if (next.stepAfter_ == stepAfter_) after_ = next.after_;
    return next.stepAfter_ == stepAfter_;
  }

 private:
  LessonDocument& document_;
  Lesson before_, after_;
  int stepBefore_, stepAfter_, field_;
};

void LessonDocument::open(Lesson lesson, std::string path) {
  history_.clear();
  open_ = true;
  path_ = std::move(path);
  lesson_ = std::move(lesson);
  setStep(0);
}

void LessonDocument::close() {
  history_.clear();
  open_ = false;
  path_.clear();
  assign({}, -1);
}

void LessonDocument::edit(Lesson changed, int step, int field) {
  if (changed != lesson_) history_.push(new Edit(*this, std::move(changed), step, field));
}

void LessonDocument::saveAs(const std::string& path) {
  const std::string text = writeLesson(lesson_);
  parseLesson(text);  // A file that would not open again must not replace one that does.
  if (text.size() > kMaxLessonBytes)
    throw InputError(
        say("{} is too large: {}, and the limit is {}", path, asBytes(text.size()), asBytes(kMaxLessonBytes)));
  writeAtomically(path, text);
  path_ = path;
  history_.setClean();
  emit changed();
}

void LessonDocument::setStep(int step) {
  step_ = std::min(std::max(step, 0), static_cast<int>(lesson_.steps.size()) - 1);
  emit changed();
}

void LessonDocument::assign(const Lesson& lesson, int step) {
  lesson_ = lesson;
  setStep(step);
}

}  // namespace wb
