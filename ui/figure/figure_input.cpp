// FigureView's mouse and keyboard.
#include "ui/figure/figure_plot.h"
#include "ui/figure/figure_view.h"
#include "ui/figure/timeline/timeline_plottable.h"

namespace wb {

void FigureView::mousePressEvent(QMouseEvent* event) {
  drag_ = {event->position(), event->position(),
           event->button() == Qt::RightButton || event->modifiers().testFlag(Qt::ShiftModifier)};
}

void FigureView::mouseMoveEvent(QMouseEvent* event) {
  const QPointF point = event->position();
  if (!drag_ || plot_->timeline() == nullptr) return hoverAt(point);
  drag_->moved = drag_->moved || (point - drag_->origin).manhattanLength() > 4;
  if (!drag_->moved) return;
  if (drag_->measuring) {
    const LaneGeometry geometry = plot_->timeline()->geometry();
    // The ends of the ruler snap to the edges of spans.
    const auto timeAt = [&](QPointF at) {
      if (const std::optional<Pick> pick = geometry.pickAt(at, false)) {
        for (const Nanoseconds edge : {geometry.itemOf(*pick).start, geometry.itemOf(*pick).end}) {
          if (std::abs(geometry.xOf(edge) - at.x()) < 6) return edge;
        }
      }
      return geometry.timeAt(std::clamp(at.x(), geometry.area().left(), geometry.area().right()));
    };
    ruler_ = {std::min(timeAt(drag_->origin), timeAt(point)), std::max(timeAt(drag_->origin), timeAt(point))};
    hover_ = {};
    redrawOverlay();
  } else {
    pan(point - std::exchange(drag_->last, point));
  }
}

void FigureView::mouseReleaseEvent(QMouseEvent* event) {
  const bool clicked = drag_ && !drag_->moved;
  drag_.reset();
  if (!clicked) return;
  if (plot_->timeline() != nullptr) {
    ruler_.reset();
    choose(plot_->timeline()->geometry().pickAt(event->position(), true), false);
  } else if (stages() > 0) {
    plot_->setStage((plot_->scene().stage + 1) % (stages() + 1));
    redraw();
  }
}

void FigureView::mouseDoubleClickEvent(QMouseEvent* event) {
  plot_->timeline() != nullptr ? fit() : mousePressEvent(event);
}

void FigureView::wheelEvent(QWheelEvent* event) {
  if (plot_->timeline() == nullptr) return;
  const double factor = std::pow(0.8, event->angleDelta().y() / 120.0);
  if (std::abs(event->angleDelta().x()) > std::abs(event->angleDelta().y()))
    return pan({event->angleDelta().x() / 2.0, 0});
  event->modifiers().testFlag(Qt::ControlModifier) ? zoomLanes(factor, event->position().y())
                                                   : zoom(factor, event->position().x());
}

void FigureView::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Space) return playing() ? stop() : play();
  if (!(plot_->timeline() != nullptr ? handleLaneKey(*event) : handleDiagramKey(*event))) QWidget::keyPressEvent(event);
}

bool FigureView::handleLaneKey(const QKeyEvent& key) {
  const LaneGeometry geometry = plot_->timeline()->geometry();
  const QPointF centre = picked_ ? hoverOf(*picked_).area.center() : geometry.area().center();
  const QSizeF step = geometry.area().size() / 8;
  const bool shifted = key.modifiers().testFlag(Qt::ShiftModifier);
  switch (key.key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
    case Qt::Key_W: zoom(0.7, centre.x()); break;
    case Qt::Key_Minus:
    case Qt::Key_S: zoom(1 / 0.7, centre.x()); break;
    case Qt::Key_BracketRight: zoomLanes(0.7, centre.y()); break;
    case Qt::Key_BracketLeft: zoomLanes(1 / 0.7, centre.y()); break;
    case Qt::Key_A: pan({step.width(), 0}); break;
    case Qt::Key_D: pan({-step.width(), 0}); break;
    case Qt::Key_0:
    case Qt::Key_F:
    case Qt::Key_Home: fit(); break;
    case Qt::Key_Left: shifted ? pan({step.width(), 0}) : moveSelection(-1, 0); break;
    case Qt::Key_Right: shifted ? pan({-step.width(), 0}) : moveSelection(1, 0); break;
    case Qt::Key_Up: shifted ? pan({0, step.height()}) : moveSelection(0, -1); break;
    case Qt::Key_Down: shifted ? pan({0, -step.height()}) : moveSelection(0, 1); break;
    case Qt::Key_M:
      if (!picked_) return false;
      // Each press takes the chosen span in under the ruler.
      ruler_ = {std::min(ruler_ ? ruler_->start : kMaxTime, geometry.itemOf(*picked_).start),
                std::max(ruler_ ? ruler_->end : 0, geometry.itemOf(*picked_).end)};
      redrawOverlay();
      break;
    case Qt::Key_Escape:
      if (!picked_ && !ruler_) return false;
      ruler_.reset();
      hover_ = {};
      choose(std::nullopt, false);
      break;
    default: return false;
  }
  return true;
}

void FigureView::moveSelection(int items, int rows) {
  const LaneModel& model = plot_->timeline()->model();
  const auto rowOf = [&](const Pick& pick) -> const LaneRow& {
    return model.groups[pick.group].lanes[pick.lane].rows[pick.row];
  };
  std::vector<Pick> filledRows;
  std::ptrdiff_t current = 0;
  for (Pick pick; pick.group < model.groups.size(); ++pick.group) {
    for (pick.lane = 0; pick.lane < model.groups[pick.group].lanes.size(); ++pick.lane) {
      for (pick.row = 0; pick.row < model.groups[pick.group].lanes[pick.lane].rows.size(); ++pick.row) {
        if (picked_ && &rowOf(*picked_) == &rowOf(pick)) current = std::ssize(filledRows);
        if (!rowOf(pick).items().empty()) filledRows.push_back(pick);
      }
    }
  }
  if (filledRows.empty()) return;
  const LaneGeometry geometry = plot_->timeline()->geometry();
  Pick next = filledRows[std::clamp<std::ptrdiff_t>(picked_ ? current + rows : 0, 0, std::ssize(filledRows) - 1)];
  const Nanoseconds time = picked_ ? geometry.itemOf(*picked_).start : geometry.timeAt(geometry.area().left());
  const auto wanted =
      static_cast<std::ptrdiff_t>(picked_ && rows == 0 ? picked_->item : rowOf(next).firstReaching(time)) +
      (picked_ ? items : 0);
  next.item = std::clamp<std::ptrdiff_t>(wanted, 0, std::ssize(rowOf(next).items()) - 1);
  choose(next, true);
  hover_ = hoverOf(next);
  setAccessibleDescription(hover_.details);
  redrawOverlay();
}

bool FigureView::handleDiagramKey(const QKeyEvent& key) {
  const int across = key.key() == Qt::Key_Right ? 1 : key.key() == Qt::Key_Left ? -1 : 0;
  const int down = key.key() == Qt::Key_Down ? 1 : key.key() == Qt::Key_Up ? -1 : 0;
  if (down != 0 && stages() > 0) {
    plot_->setStage((plot_->scene().stage + down + stages() + 1) % (stages() + 1));
    redraw();
    return true;
  }
  std::vector<const Diagram::Spot*> spots;
  for (const Diagram* diagram : plot_->diagrams()) {
    for (const Diagram::Spot& spot : diagram->spots) spots.push_back(&spot);
  }
  if ((across == 0 && down == 0) || spots.empty()) return false;
  const auto count = static_cast<int>(spots.size());
  focusedSpot_ = std::clamp(focusedSpot_ + across + down * (count > kWarpSize ? kWarpSize : 1), 0, count - 1);
  hover_ = {spots[focusedSpot_]->area, spots[focusedSpot_]->details, spots[focusedSpot_]->area.center()};
  setAccessibleDescription(hover_.details);
  redrawOverlay();
  return true;
}

}  // namespace wb
