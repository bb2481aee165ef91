#pragma once

#include "gpu/lessons/quotes.h"
#include "ui/figure/canvas.h"
#include "ui/figure/scene.h"

// A step's slides, as the presenter shows them and the PDF prints them.
namespace wb {

enum class Phase : std::uint8_t { Question, Reveal, Explanation };

/// A step with its result, and with the figures in its texts filled in.
struct Slide {
  /// The scene has no exhibit while the result is on its way. `measured` is as measuredKeysOf() gives it.
  /// `adjusted` says that the lecturer has moved a control.
  Slide(const Lesson& lesson, size_t index, Scene shown, const FactKeys& measured, bool adjusted = false);

  /// Only where the step has an answer.
  [[nodiscard]] QString answerLine() const { return qsay("Answer {}: {}", answer + 1, choices[answer].toStdString()); }

  Scene scene;
  QString place;  ///< "Streams and overlap · 2 / 9"
  QString title, question, explanation, notes;
  QStringList choices;
  int answer = -1;
  QString objection;  ///< Empty unless the result on show contradicts the answer.
};

/// `vote` is the choice that the room made, or -1.
void paintQuestion(QPainter& painter, const QRectF& page, const Slide& slide, int vote);
/// The strip under the picture in the explanation phase, and its share of the page's height.
void paintExplanation(QPainter& painter, const QRectF& strip, const Slide& slide, int vote);
double explanationShareOf(const Slide& slide);
constexpr double kUsualStripShare = 0.24;

}  // namespace wb
