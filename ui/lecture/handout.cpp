#include "ui/lecture/handout.h"

#include "gpu/engine/data_export.h"
#include "ui/export/pdf.h"
#include "ui/lecture/slide.h"

namespace wb {
namespace {

constexpr QSize kA4(794, 1123);
constexpr QSize kSlide(1280, 720);

/// One step to a page: the question, the picture, the answer, and what CUDA does and does not promise.
void paintHandoutPage(QPainter& painter, const SceneDrawer& drawScene, const Slide& slide) {
  const Look look{slide.scene.theme, 14};
  const Canvas canvas(painter, look);
  const Theme& theme = canvas.theme;
  canvas.box(QRectF({}, kA4), theme.paper, 0);
  const QRectF area = QRectF({}, kA4).adjusted(56, 52, -56, -44);
  double top = area.top();
  const auto write = [&](const QString& text, double most, TextStyle style, double gap, double indent = 0) {
    if (text.isEmpty()) return;
    const double height =
        std::min({most, area.bottom() - 24 - top, look.heightOf(text, area.width() - indent, style.size, style.bold)});
    if (height < 10) return;
    style.alignment = Qt::AlignLeft | Qt::AlignTop;
    canvas.paragraph({area.left() + indent, top, area.width() - indent, height}, text, style);
    top += height + gap;
  };
  write(slide.title, 56, {.size = 1.6, .bold = true}, 10);
  write(slide.question, 96, {1.1}, 8);
  for (int i = 0; i < slide.choices.size(); ++i)
    write(QString::number(i + 1) + ".  " + slide.choices[i], 34, {1}, 3, 16);

  const QRect figure(static_cast<int>(area.left()), static_cast<int>(top) + 14, static_cast<int>(area.width()), 420);
  drawScene(slide.scene, figure);
  canvas.outline(figure, theme.rule);
  top = figure.bottom() + 20;
  if (slide.answer >= 0) write(slide.answerLine(), 40, {.size = 1.05, .colour = theme.accent, .bold = true}, 6);
  write(slide.explanation, 220, {1}, 14);
  for (const std::string& remark : slide.scene.exhibit->presentation.remarks)
    write(qstr(remark), 64, {0.86, theme.muted}, 5);
  canvas.text({area.left(), area.bottom() - 14, area.width(), 14}, slide.place, {0.75, theme.muted});
}

void writeFigures(const Lesson& lesson, const std::vector<Slide>& slides, const std::string& folder) {
  createFolder(folder);
  for (size_t i = 0; i < slides.size(); ++i) {
    const Scene& scene = slides[i].scene;
    const Presentation& shown = scene.exhibit->presentation;
    const std::string& experiment = lesson.steps[i].experiment;
    const std::string stem = fmt::format("{}/{:02}-{}-{}", folder, i + 1, experiment.empty() ? "scenario" : experiment,
                                         shown.pictures[scene.picture].key);
    for (const char* extension : {".png", ".svg", ".pdf"}) exportPicture(scene, PageSpec::slide(), stem + extension);
    exportData(shown, scene.picture, stem + ".cu");
  }
}

}  // namespace

void exportLesson(const Lesson& lesson, Engine& engine, const GpuProfile& profile, const Theme& theme,
                  LessonFormat format, const std::string& path) {
  if (lesson.steps.empty()) throw InputError(say("The lesson has no steps"));
  checkLesson(lesson, engine, profile);
  std::vector<Slide> slides;
  for (const LessonStep& step : lesson.steps) {
    const auto exhibit = std::make_shared<Exhibit>(presentStep(step, engine, profile));
    slides.emplace_back(step, Scene{exhibit, exhibit->presentation.pictureIndexOrFirst(step.picture), &theme},
                        placeIn(lesson, slides.size()));
  }
  if (format == LessonFormat::Figures) return writeFigures(lesson, slides, path);

  std::vector<std::function<void(QPainter&, const SceneDrawer&)>> pages;
  for (const Slide& slide : slides) {
    if (format == LessonFormat::Handout) {
      pages.emplace_back([&](QPainter& painter, const SceneDrawer& draw) { paintHandoutPage(painter, draw, slide); });
      continue;
    }
    pages.emplace_back(
        [&](QPainter& painter, const SceneDrawer& /*draw*/) { paintQuestion(painter, QRectF({}, kSlide), slide, -1); });
    pages.emplace_back([&](QPainter& painter, const SceneDrawer& draw) {
      const auto split = static_cast<int>(kSlide.height() * (1 - kExplanationShare));
      draw(slide.scene, {0, 0, kSlide.width(), split});
      paintExplanation(painter, QRectF(0, split, kSlide.width(), kSlide.height() - split), slide, -1);
    });
  }
  writePdf(path, translated(lesson.title), format == LessonFormat::Handout ? kA4 : kSlide, pages.size(),
           [&](size_t page, QPainter& painter, const SceneDrawer& draw) { pages[page](painter, draw); });
}

}  // namespace wb
