#include "ui/export/page/page_frames.h"

#include "ui/export/page/page_markup.h"
#include "ui/figure/diagram.h"
#include "ui/figure/svg/svg_device.h"

namespace wb {
namespace {

/// A slide without its heading, which the page sets as text.
constexpr QSize kWideFrame(1216, 608);
/// Somewhat more than a phone has, since 32 lanes must fit across.
constexpr int kNarrowFrameWidth = 430;
/// Somewhat less than a phone has, which enlarges the labels.
constexpr int kNarrowTimelineWidth = 350;

/// With each panel in a row of its own.
Picture stackedPicture(Picture picture) {
  std::vector<Picture::Row> rows;
  for (Picture::Row& row : picture.rows) {
    for (Panel& panel : row.panels) rows.push_back({{std::move(panel)}, row.height});
  }
  picture.rows = std::move(rows);
  return picture;
}

/// In which a stacked picture's rows get the height that they ask for, or else one that suits a phone.
QSize narrowSizeOf(const Picture& picture) {
  const int width = picture.timeline() != nullptr ? kNarrowTimelineWidth : kNarrowFrameWidth;
  const Look look = Look::fitting(QSizeF(width, width), Theme::light());
  double own = 0, shared = 0;
  for (const Picture::Row& row : picture.rows) {
    const auto addOwn = [&](const auto& panel) {
      if constexpr (requires { diagramOf(panel); })
        own += diagramOf(panel)->heightFor(look, width - 2.4 * look.unit) + 0.8 * look.unit;
    };
    if (row.height == Picture::kOwnHeight)
      std::visit(addOwn, row.panels.front());
    else
      shared += (shared == 0 ? (picture.timeline() != nullptr ? 36 : 26) : 18) * look.unit;
  }
  // The figure grants its own rows no more than three fifths where there are others.
  const double height = shared == 0 ? own : std::max(own + shared, own / 0.6);
  return {width, static_cast<int>(std::max(height, 12 * look.unit) + 3 * look.unit)};
}

QStringList columnsOf(const std::vector<SvgFigure::Spot>& spots) {
  QStringList boxes, details, causes, marks;
  for (const SvgFigure::Spot& spot : spots) {
    const QRectF& box = spot.area;
    boxes << QStringList{svgNumber(box.x()), svgNumber(box.y()), svgNumber(box.width()), svgNumber(box.height())}.join(
        ' ');
    details << spot.details;
    causes << htmlOf(spot.cause);
    marks << spot.marks;
  }
  return boxes + details + causes + marks;
}

}  // namespace

/// The scene's picture is the first of its exhibit, and the last is the one for a phone.
Scene FrameMaker::sceneFor(Presentation shown, size_t picture) const {
  shown.pictures = {Picture(shown.pictures[picture])};
  if (std::ranges::any_of(shown.pictures[0].rows, [](const Picture::Row& row) { return row.panels.size() > 1; }))
    shown.pictures.push_back(stackedPicture(shown.pictures[0]));
  Scene scene{std::make_shared<Exhibit>(std::move(shown))};
  scene.options = options_;
  scene.options.heading = false;
  scene.options.code = true;
  scene.exhibit->prepare(options_.lanes);
  return scene;
}

QJsonObject FrameMaker::draw(Scene scene) const {
  monitor_.throwIfCancelled();
  const Presentation& shown = scene.exhibit->presentation;
  const auto layoutIn = [&](QSize size, PageStore::Shelf shelf) {
    const SvgFigure figure = svgFigureOf(scene, size, page_.palette);
    return QJsonObject{{"width", size.width()},
                       {"height", size.height()},
                       {"elements", page_.store.put(shelf, figure.elements)},
                       {"spots", page_.store.put(PageStore::Shelf::Spots, columnsOf(figure.spots))}};
  };
  const QJsonObject wide = layoutIn(kWideFrame, PageStore::Shelf::Wide);
  scene.picture = shown.pictures.size() - 1;
  return {{"headline", qstr(shown.headlineOf(0))},
          {"wide", wide},
          {"narrow", layoutIn(narrowSizeOf(shown.pictures.back()), PageStore::Shelf::Narrow)}};
}

QJsonObject FrameMaker::frameOf(const Presentation& shown, size_t picture) const {
  return draw(sceneFor(shown, picture));
}

QJsonObject FrameMaker::sheetOf(const Presentation& shown, size_t picture, const QString& label,
                                std::optional<Interval> range) const {
  Scene scene = sceneFor(shown, picture);
  scene.range = range;
  const int stages = stagesOf(shown.pictures[picture]);
  QJsonArray frames;
  for (; scene.stage <= stages; ++scene.stage) {
    QJsonObject frame = draw(scene);
    frame["label"] = scene.stage == 0 ? qsay("All") : qsay("{} of {}", scene.stage, stages);
    frames.append(frame);
  }
  return {{"label", label}, {"frames", frames}, {"start", 0}};
}

QJsonObject tabOf(const Picture& picture, const QJsonArray& sheets, qsizetype start) {
  return {{"key", qstr(picture.key)},
          {"name", qstr(picture.name)},
          {"timeline", picture.timeline() != nullptr},
          {"sheets", sheets},
          {"start", start}};
}

}  // namespace wb
