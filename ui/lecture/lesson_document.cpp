#include "ui/lecture/lesson_document.h"

#include "gpu/base/text.h"
#include "gpu/lessons/lesson_editing.h"

namespace wb {

/// A lesson is a few kilobytes, so an edit simply keeps both texts.
class LessonDocument::Edit : public QUndoCommand {
 public:
  struct State {
    std::string text;
    int step;
  };

  Edit(LessonDocument& document, State after, Field field)
      : document_(document), before_{document.text(), document.step_}, after_(std::move(after)), field_(field) {}

  void undo() override { restore(before_); }
  void redo() override { restore(after_); }
  [[nodiscard]] int id() const override { return static_cast<int>(field_); }
  bool mergeWith(const QUndoCommand* other) override {
    const State& next = dynamic_cast<const Edit&>(*other).after_;
    if (next.step == after_.step) after_ = next;
    return next.step == after_.step;
  }

 private:
  void restore(const State& state) {
    document_.step_ = std::max(0, state.step);
    document_.setText(state.text);
  }

  LessonDocument& document_;
  State before_, after_;
  Field field_;
};

LessonDocument::LessonDocument()
    : Document(
          {"lesson", phrase("Lesson"), phrase("Lessons"), phrase("Save lesson"), "lesson.lesson", kMaxLessonBytes}) {
  connect(this, &Document::replaced, this, [this] {
    history_.clear();
    if (!isOpen()) lesson_ = {};
  });
}

void LessonDocument::change(std::string text, int step, Field field) {
  std::erase(text, '\0');  // It can be pasted, but no text file holds one.
  parseLesson(text);       // Throws before the history is touched.
  if (text != this->text() || step != stepIndex()) history_.push(new Edit(*this, {std::move(text), step}, field));
}

void LessonDocument::setTitle(const std::string& title) {
  change(withTitle(text(), title), stepIndex(), Field::LessonTitle);
}

void LessonDocument::editStep(const LessonStep& step, Field field) {
  if (stepIndex() >= 0) change(withStep(text(), stepIndex(), step), stepIndex(), field);
}

void LessonDocument::removeStep() {
  if (stepIndex() >= 0) change(withoutStep(text(), stepIndex()), stepIndex());
}

void LessonDocument::moveStep(bool down) {
  const int upper = down ? stepIndex() : stepIndex() - 1;
  if (upper >= 0 && upper + 1 < std::ssize(lesson_.steps))
    change(withStepMovedDown(text(), upper), down ? upper + 1 : upper);
}

void LessonDocument::addStep(const LessonStep& step) {
  if (lesson_.steps.size() == kMaxLessonSteps) throw InputError(say("the limit is {} steps", kMaxLessonSteps));
  std::string longer = withStepInserted(text(), stepIndex() + 1, step);
  if (longer.size() > kMaxLessonBytes) {
    throw InputError(say("{} is too large: {}, and the limit is {}", name().toStdString(), asBytes(longer.size()),
                         asBytes(kMaxLessonBytes)));
  }
  change(std::move(longer), stepIndex() + 1);
}

void LessonDocument::chooseStep(int step) {
  step_ = std::max(0, step);
  emit changed();
}

}  // namespace wb
