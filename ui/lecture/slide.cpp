#include "ui/lecture/slide.h"

#include "gpu/lessons/expectation.h"
#include "gpu/model/result.h"
#include "ui/lecture/passage.h"

namespace wb {
namespace {

bool hasOtherSettings(const StepSubject& subject, const Presentation& shown) {
  const auto* run = shown.result().as<ExperimentResult>();
  return run != nullptr && run->settings != experimentNamed(run->experiment).settings(subject.settings);
}

QString objectionTo(const LessonStep& step, const Presentation& shown, bool adjusted) try {
  const Judgement judgement = judge(step.expectation, shown);
  if (judgement.holds) return {};
  std::vector<std::string> figures;
  figures.reserve(judgement.against.size());
  for (const Fact& fact : judgement.against) figures.push_back(fact.label + " " + fact.value);
  const std::string found = figures.empty() ? shown.headline : joined(figures, " · ");
  if (adjusted || hasOtherSettings(step.subject, shown))
    return qsay("With these settings the answer does not hold: {}", found);
  return shown.source.origin == Origin::Predicted ? qsay("This prediction disagrees with the answer: {}", found)
                                                  : qsay("This GPU disagrees with the answer: {}", found);
} catch (const InputError&) {
  return {};  // The editor flags an expectation that cannot be read.
}

/// A question's choices, as a column of rows that are as high as their texts need.
class ChoiceRows {
 public:
  ChoiceRows(const Look& look, const QStringList& choices, double width) : look_(look), width_(width) {
    for (const QString& choice : choices) texts_.emplace_back(choice, TextStyle{1.5});
  }

  [[nodiscard]] double height(double scale) const {
    double sum = 0;
    for (const Passage& text : texts_) sum += rowHeight(text, scale) + kGap * scale * look_.unit;
    return sum;
  }

  void paint(const Canvas& canvas, QPointF topLeft, double scale, int vote) const {
    const Theme& theme = canvas.theme;
    for (int i = 0; i < std::ssize(texts_); ++i) {
      const QRectF row(topLeft, QSizeF(width_, rowHeight(texts_[i], scale)));
      canvas.box(row, i == vote ? theme.tint(theme.accent, 0.25) : theme.panel, 0.5);
      canvas.text({topLeft, QSizeF(kNumberWidth * look_.unit, row.height())}, QString::number(i + 1),
                  {1.5 * scale, theme.accent, Qt::AlignCenter, true});
      const double top = row.center().y() - texts_[i].height(look_, textWidth(), scale) / 2;
      texts_[i].paint(canvas, {row.left() + kNumberWidth * look_.unit, top}, textWidth(), scale);
      topLeft.ry() += row.height() + kGap * scale * look_.unit;
    }
  }

 private:
  static constexpr double kGap = 0.7, kNumberWidth = 3.4;

  [[nodiscard]] double textWidth() const { return width_ - (kNumberWidth + 1) * look_.unit; }
  [[nodiscard]] double rowHeight(const Passage& text, double scale) const {
    return text.height(look_, textWidth(), scale) + 1.2 * scale * look_.unit;
  }

  const Look& look_;
  double width_;
  std::vector<Passage> texts_;
};

}  // namespace

Slide::Slide(const Lesson& lesson, size_t index, Scene shown, const FactKeys& measured, bool adjusted)
    : scene(std::move(shown)),
      place(qstr(fmt::format("{} · {} / {}", titleAsShown(lesson), index + 1, lesson.steps.size()))) {
  const LessonStep step = asShown(lesson.steps.at(index));
  const Presentation* result = scene.exhibit ? &scene.exhibit->presentation : nullptr;
  const auto filled = [&](const std::string& text) {
    return qstr(result != nullptr ? filledIn(text, result->facts, measured) : filledIn(text, {}, keysQuotedIn(text)));
  };
  title = filled(step.title);
  const bool borrowsQuestion = step.question.empty() && result != nullptr && !step.subject.isScenario();
  question = borrowsQuestion ? qstr(result->title) : filled(step.question);
  explanation = filled(step.explanation);
  notes = filled(step.notes);
  for (const std::string& choice : step.choices) choices.append(filled(choice));
  answer = step.answer;
  if (result != nullptr) objection = objectionTo(step, *result, adjusted);
}

void paintQuestion(QPainter& painter, const QRectF& page, const Slide& slide, int vote) {
  const Look look{slide.scene.theme, std::min(page.width() / 64, page.height() / 36)};
  const Canvas canvas(painter, look);
  const Theme& theme = canvas.theme;
  const double unit = look.unit;
  canvas.box(page, theme.paper, 0);
  const QRectF frame = page.adjusted(4.5 * unit, 2.5 * unit, -4.5 * unit, -1.5 * unit);
  canvas.text({frame.topLeft(), QSizeF(frame.width(), 2 * unit)}, slide.title,
              {.size = 1.3, .colour = theme.accent, .bold = true});
  canvas.text({frame.left(), frame.bottom() - unit, frame.width(), unit}, slide.place, {0.8, theme.muted});

  const QRectF area = frame.adjusted(0, 3 * unit, 0, -1.2 * unit);
  const Passage question(slide.question, {.size = 2.2, .bold = true});
  const double gap = question.hasCode() ? 0.5 * unit : 2 * unit;
  const ChoiceRows below(look, slide.choices, area.width());
  const double stacked = scaleToFit(area.height(), [&](double scale) {
    return question.height(look, area.width(), scale) + gap + below.height(scale);
  });

  // Long code leaves no room under it, so the choices stand beside it where that keeps the letters larger.
  const double left = 0.58 * area.width();
  const ChoiceRows beside(look, slide.choices, area.width() - left - unit);
  const double sideBySide = !question.hasCode() ? 0 : scaleToFit(area.height(), [&](double scale) {
    return std::max(question.height(look, left, scale), beside.height(scale));
  });
  if (sideBySide > 1.15 * stacked) {
    question.paint(canvas, area.topLeft(), left, sideBySide);
    beside.paint(canvas, {area.left() + left + unit, area.top()}, sideBySide, vote);
  } else {
    const double height = question.paint(canvas, area.topLeft(), area.width(), stacked);
    below.paint(canvas, {area.left(), area.top() + height + gap}, stacked, vote);
  }
}

namespace {

/// The explanation's strip, from top to bottom. The first is the answer, if there is one.
std::vector<Passage> stripPassagesOf(const Slide& slide) {
  const Theme& theme = *slide.scene.theme;
  return {{slide.answer >= 0 ? slide.answerLine() : QString(), {.size = 1.2, .colour = theme.accent, .bold = true}},
          {slide.objection, {.size = 1.1, .colour = theme[Ink::Bad], .bold = true}},
          {slide.explanation, {1.15}}};
}

/// In units: the strip's width and margins, and the room that the answer leaves for the room's vote.
constexpr double kStripWidth = 64, kStripSide = 1.2, kStripTop = 0.6, kStripGap = 0.25, kVoteWidth = 10;

double stripHeight(const std::vector<Passage>& passages, const Look& look, double width, double scale) {
  double sum = 2 * kStripTop * look.unit;
  for (const Passage& passage : passages) {
    const double taken = &passage == passages.data() ? kVoteWidth : 0;
    sum += passage.height(look, width - (2 * kStripSide + taken) * look.unit, scale) + kStripGap * look.unit;
  }
  return sum;
}

}  // namespace

double explanationShareOf(const Slide& slide) {
  constexpr double most = 0.45;
  const Look look{slide.scene.theme, 20};
  const double needed = stripHeight(stripPassagesOf(slide), look, kStripWidth * look.unit, 1);
  return std::clamp(needed / (36 * look.unit), kUsualStripShare, most);
}

void paintExplanation(QPainter& painter, const QRectF& strip, const Slide& slide, int vote) {
  const Look look{slide.scene.theme, std::min(strip.width() / kStripWidth, strip.height() / 8.6)};
  const Canvas canvas(painter, look);
  const double unit = look.unit;
  canvas.box(strip, canvas.theme.panel, 0);
  const std::vector<Passage> passages = stripPassagesOf(slide);
  const double scale =
      scaleToFit(strip.height() + 1, [&](double at) { return stripHeight(passages, look, strip.width(), at); });
  QRectF area = strip.adjusted(kStripSide * unit, kStripTop * unit, -kStripSide * unit, 0);
  if (slide.answer >= 0 && vote >= 0) {
    const bool right = vote == slide.answer && slide.objection.isEmpty();
    canvas.text({area.right() - kVoteWidth * unit, area.top(), kVoteWidth * unit, 1.5 * unit},
                right ? qsay("The room was right") : qsay("The room chose {}", vote + 1),
                {1, canvas.theme.muted, kRight});
  }
  for (const Passage& passage : passages) {
    const double width = area.width() - (&passage == passages.data() ? kVoteWidth * unit : 0);
    if (const double height = passage.paint(canvas, area.topLeft(), width, scale); height > 0)
      area.setTop(area.top() + height + kStripGap * unit);
  }
}

}  // namespace wb
