#include "ui/lecture/slide_preview.h"

#include "ui/figure/language.h"

namespace wb {
namespace {

/// With one step's words fixed to those that the author gave for `language`, whatever the window's own is.
Lesson withStepIn(const std::string& language, Lesson lesson, int index) {
  LessonStep& step = lesson.steps.at(index);
  const auto words = step.translations.extract(language);
  step.translations.clear();
  if (words) step.translations[currentLanguage()] = words.mapped();
  return lesson;
}

}  // namespace

SlidePreview::SlidePreview(const LessonDocument& document, Recordings& recordings, QWidget* parent) : QWidget(parent) {
  setObjectName("slidePreview");
  setAccessibleName(qsay("The step's first slide"));
  QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
  policy.setHeightForWidth(true);
  setSizePolicy(policy);
  pause_.setSingleShot(true);
  pause_.setInterval(150);
  connect(&document, &Document::changed, &pause_, qOverload<>(&QTimer::start));
  connect(&pause_, &QTimer::timeout, this, [this, &document, &recordings] {
    const LessonStep* step = document.step();
    slide_.reset();
    asks_ = step != nullptr && phasesOf(*step).front() == Phase::Question;
    if (asks_ || (step != nullptr && step->subject.isPage()))
      slide_.emplace(withStepIn(language_, document.lesson(), document.stepIndex()), document.stepIndex(), Scene(),
                     recordings);
    update();
  });
  pause_.start();
}

void SlidePreview::setLanguage(const std::string& language) {
  language_ = language;
  pause_.start();
}

void SlidePreview::paintEvent(QPaintEvent* /*event*/) {
  // Laid out at a projector's size, so that its lines break as they will there.
  const QRectF page(0, 0, 1280, 720);
  const double scale = std::min(width() / page.width(), height() / page.height());
  QPainter painter(this);
  if (!slide_) {
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                     qsay("With no question, the step opens on its picture."));
  }
  painter.scale(scale, scale);
  if (slide_) asks_ ? paintQuestion(painter, page, *slide_) : paintPage(painter, page, *slide_);
  painter.setPen(QPen(Theme::light().rule, 2 / scale));
  painter.setBrush(Qt::NoBrush);
  painter.drawRect(page);
}

}  // namespace wb
