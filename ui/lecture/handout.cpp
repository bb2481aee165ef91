#include "ui/lecture/handout.h"

#include "gpu/engine/data_export.h"
#include "ui/export/pdf.h"
#include "ui/lecture/passage.h"
#include "ui/lecture/show_step.h"
#include "ui/lecture/slide.h"

namespace wb {
namespace {

constexpr QSize kA4(794, 1123);
constexpr QSize kSlide(1280, 720);

struct HandoutText {
  Passage passage;
  double gap;  ///< Under it, in pixels.
  double indent = 0;
};

/// One step to a page: the question, the picture, the answer, and what CUDA does and does not promise.
void paintHandoutPage(QPainter& painter, const SceneDrawer& drawScene, const Slide& slide) {
  const Look look{slide.scene.theme, 14};
  const Canvas canvas(painter, look);
  const Theme& theme = canvas.theme;
  canvas.box(QRectF({}, kA4), theme.paper, 0);
  const QRectF area = QRectF({}, kA4).adjusted(56, 52, -56, -44);

  std::vector<HandoutText> above{{{slide.title, {.size = 1.6, .bold = true}}, 10}, {{slide.question, {1.1}}, 8}};
  for (int i = 0; i < slide.choices.size(); ++i)
    above.push_back({{QString::number(i + 1) + ".  " + slide.choices[i], {1}}, 3, 16});
  std::vector<HandoutText> below{
      {{slide.answer >= 0 ? slide.answerLine() : QString(), {.size = 1.05, .colour = theme.accent, .bold = true}}, 6},
      {{slide.objection, {.size = 1, .colour = theme[Ink::Bad], .bold = true}}, 6},
      {{slide.explanation, {1}}, 14}};
  for (const std::string& remark : slide.scene.exhibit->presentation.remarks)
    below.push_back({{qstr(remark), {0.86, theme.muted}}, 5});

  // Where the page is full, the picture gives way first, and then the letters.
  const auto textHeight = [&](double scale) {
    double sum = 0;
    for (const auto* texts : {&above, &below}) {
      for (const auto& [passage, gap, indent] : *texts) sum += passage.height(look, area.width() - indent, scale) + gap;
    }
    return sum;
  };
  const double room = area.height() - 58;
  const double figureHeight = std::clamp(room - textHeight(1), 320.0, 420.0);
  const double scale = scaleToFit(room - figureHeight + 1, textHeight);
  double top = area.top();
  const auto write = [&](const std::vector<HandoutText>& texts) {
    for (const auto& [passage, gap, indent] : texts) {
      const double height = passage.paint(canvas, {area.left() + indent, top}, area.width() - indent, scale);
      if (height > 0) top += height + gap;
    }
  };
  write(above);
  const QRect figure = QRectF(area.left(), top + 14, area.width(), figureHeight).toRect();
  drawScene(slide.scene, figure);
  canvas.outline(figure, theme.rule);
  top = figure.bottom() + 20;
  write(below);
  canvas.text({area.left(), area.bottom() - 14, area.width(), 14}, slide.place, {0.75, theme.muted});
}

void paintAnswerSlide(QPainter& painter, const SceneDrawer& drawScene, const Slide& slide) {
  const auto split = static_cast<int>(kSlide.height() * (1 - explanationShareOf(slide)));
  drawScene(slide.scene, {0, 0, kSlide.width(), split});
  paintExplanation(painter, QRectF(0, split, kSlide.width(), kSlide.height() - split), slide, -1);
}

void writeFigure(const Scene& scene, const std::string& folder, size_t index) {
  const Presentation& shown = scene.exhibit->presentation;
  const auto* scenario = shown.result().as<ScenarioResult>();
  const std::string stem =
      fmt::format("{}/{:02}-{}-{}", folder, index + 1, scenario != nullptr ? "scenario" : shown.name,
                  shown.pictures[scene.picture].key);
  for (const char* extension : {".png", ".svg", ".pdf"}) exportPicture(scene, PageSpec::slide(), stem + extension);
  exportData(shown, scene.picture, stem + ".cu");
}

}  // namespace

std::vector<std::string> exportLesson(const Lesson& lesson, Engine& engine, const GpuProfile& profile,
                                      const Theme& theme, LessonFormat format, const std::string& path,
                                      const Monitor& monitor) {
  const size_t steps = lesson.steps.size();
  if (steps == 0) throw InputError(say("The lesson has no steps"));
  std::vector<std::string> flaws;
  std::optional<Slide> slide;
  const auto turnTo = [&](size_t index) {
    slide.reset();
    const LessonStep& step = lesson.steps[index];
    const auto exhibit = std::make_shared<Exhibit>(presentStep(lesson, index, engine, profile));
    exhibit->prepare(step.view.options.lanes);
    const FactKeys measured = measuredKeysOf(step.subject, engine);
    for (const StepFlaw& flaw : flawsOf(step, exhibit->presentation, measured))
      flaws.emplace_back(flaw.asError(lesson, index).what());
    slide.emplace(lesson, index, sceneOf(step.view, exhibit, theme), measured);
  };

  if (format == LessonFormat::Figures) {
    createFolder(path);
    for (size_t index = 0; index < steps; ++index) {
      monitor.part(index, steps).advance(0);
      turnTo(index);
      writeFigure(slide->scene, path, index);
    }
  } else if (format == LessonFormat::Handout) {
    const auto paint = [&](size_t page, QPainter& painter, const SceneDrawer& draw) {
      turnTo(page);
      paintHandoutPage(painter, draw, *slide);
    };
    writePdf(path, titleAsShown(lesson), kA4, steps, paint, monitor);
  } else {
    const auto paint = [&](size_t page, QPainter& painter, const SceneDrawer& draw) {
      if (page % 2 == 1) return paintAnswerSlide(painter, draw, *slide);
      turnTo(page / 2);
      paintQuestion(painter, QRectF({}, kSlide), *slide, -1);
    };
    writePdf(path, titleAsShown(lesson), kSlide, 2 * steps, paint, monitor);
  }
  return flaws;
}

}  // namespace wb
