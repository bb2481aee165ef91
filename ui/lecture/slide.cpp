#include "ui/lecture/slide.h"

namespace wb {

Slide::Slide(const LessonStep& step, Scene shown, QString where)
    : scene(std::move(shown)), place(std::move(where)), answer(step.answer) {
  const Presentation& presentation = scene.exhibit->presentation;
  const auto filled = [&](const std::string& text) { return qstr(filledIn(text, presentation)); };
  title = filled(step.title);
  question = step.question.empty() ? qstr(presentation.title) : filled(step.question);
  explanation = filled(step.explanation);
  notes = filled(step.notes);
  for (const std::string& choice : step.choices) choices.append(filled(choice));
}

QString placeIn(const Lesson& lesson, size_t step) {
  return qstr(fmt::format("{} · {} / {}", translated(lesson.title), step + 1, lesson.steps.size()));
}

void paintQuestion(QPainter& painter, const QRectF& page, const Slide& slide, int vote) {
  const Look look{slide.scene.theme, std::min(page.width() / 64, page.height() / 36)};
  const Canvas canvas(painter, look);
  const Theme& theme = canvas.theme;
  const double unit = look.unit;
  canvas.box(page, theme.paper, 0);
  const QRectF area = page.adjusted(4.5 * unit, 2.5 * unit, -4.5 * unit, -1.5 * unit);
  canvas.text({area.topLeft(), QSizeF(area.width(), 2 * unit)}, slide.title,
              {.size = 1.3, .colour = theme.accent, .bold = true});
  canvas.text({area.left(), area.bottom() - unit, area.width(), unit}, slide.place, {0.8, theme.muted});

  const auto count = static_cast<double>(slide.choices.size());
  const double pitch = std::min(4 * unit, 17 * unit / std::max(1.0, count));
  const double room = area.height() - 7 * unit - count * pitch;
  const QRectF question(area.left(), area.top() + 3 * unit, area.width(),
                        std::min(room, look.heightOf(slide.question, area.width(), 2.2, true)));
  canvas.paragraph(question, slide.question, {2.2, {}, Qt::AlignLeft | Qt::AlignTop, true});
  for (int i = 0; i < slide.choices.size(); ++i) {
    const QRectF row(area.left(), question.bottom() + 2 * unit + i * pitch, area.width(), 0.82 * pitch);
    canvas.box(row, i == vote ? theme.tint(theme.accent, 0.25) : theme.panel, 0.5);
    canvas.text({row.topLeft(), QSizeF(3.4 * unit, row.height())}, QString::number(i + 1),
                {1.5, theme.accent, Qt::AlignCenter, true});
    canvas.paragraph(row.adjusted(3.4 * unit, 0, -unit, 0), slide.choices[i], {1.5});
  }
}

void paintExplanation(QPainter& painter, const QRectF& strip, const Slide& slide, int vote) {
  const Look look{slide.scene.theme, std::min(strip.width() / 64, strip.height() / 8.6)};
  const Canvas canvas(painter, look);
  const double unit = look.unit;
  canvas.box(strip, canvas.theme.panel, 0);
  QRectF area = strip.adjusted(1.2 * unit, 0.6 * unit, -1.2 * unit, -0.5 * unit);
  if (slide.answer >= 0) {
    const QRectF line(area.topLeft(), QSizeF(area.width(), 1.7 * unit));
    const QString room = vote < 0               ? QString()
                         : vote == slide.answer ? qsay("The room was right")
                                                : qsay("The room chose {}", vote + 1);
    canvas.text(line, room, {1, canvas.theme.muted, kRight});
    canvas.text(line.adjusted(0, 0, -look.widthOf(room, 1) - unit, 0), slide.answerLine(),
                {.size = 1.2, .colour = canvas.theme.accent, .bold = true});
    area.setTop(line.bottom() + 0.2 * unit);
  }
  canvas.paragraph(area, slide.explanation, {1.15, {}, Qt::AlignLeft | Qt::AlignTop});
}

}  // namespace wb
