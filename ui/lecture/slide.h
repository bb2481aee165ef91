#pragma once

#include "gpu/lessons/lesson.h"
#include "ui/figure/canvas.h"
#include "ui/figure/scene.h"

// A step's slides, as the presenter shows them and the PDF prints them.
namespace wb {

enum class Phase : std::uint8_t { Question, Reveal, Explanation };

/// A step with its result, and with the figures in its texts filled in.
struct Slide {
  Slide(const LessonStep& step, Scene shown, QString where);

  /// Only where the step has an answer.
  [[nodiscard]] QString answerLine() const { return qsay("Answer {}: {}", answer + 1, choices[answer].toStdString()); }

  Scene scene;
  QString place;  ///< "Streams and overlap · 2 / 9"
  QString title, question, explanation, notes;
  QStringList choices;
  int answer;
};

/// `vote` is the choice that the room made, or -1.
void paintQuestion(QPainter& painter, const QRectF& page, const Slide& slide, int vote);
/// The strip under the picture in the explanation phase, and its share of the page's height.
void paintExplanation(QPainter& painter, const QRectF& strip, const Slide& slide, int vote);
constexpr double kExplanationShare = 0.24;

QString placeIn(const Lesson& lesson, size_t step);

}  // namespace wb
