#include "ui/figure/diagram.h"

namespace wb {

int stagesOf(const Picture& picture) {
  int most = 0;
  const auto count = [&](const auto& panel) {
    if constexpr (requires { diagramOf(panel); }) most = std::max(most, diagramOf(panel)->stages);
  };
  for (const Picture::Row& row : picture.rows) {
    for (const Panel& panel : row.panels) std::visit(count, panel);
  }
  return most;
}

double sizeForDigits(const Canvas& canvas, QSizeF box, int digits) {
  const double pixels = std::min({0.8 * canvas.unit, 0.8 * box.height(), box.width() / (0.66 * digits)});
  return pixels < 6.5 ? 0 : pixels / canvas.unit;
}

void paintLaneBox(const Canvas& canvas, const QRectF& box, int lane, const std::optional<QColor>& colour) {
  const Theme& theme = canvas.theme;
  canvas.box(box, colour.value_or(theme.tint(theme.rule, 0.55)));
  canvas.text(box.adjusted(-1, 0, 1, 0), QString::number(lane),
              {sizeForDigits(canvas, box.size(), 2), colour ? textColourOn(*colour) : theme.muted, Qt::AlignCenter});
}

QRectF LaneStrip::cell(int lane) const {
  const double gap = std::min(2.0, pitch() / 10);
  return {area.left() + lane * pitch() + gap / 2, area.top(), pitch() - gap, area.height()};
}

void LaneStrip::number(const Canvas& canvas) const {
  const bool all = textSize(canvas) >= 0.6;
  for (int lane = 0; lane < kWarpSize; lane += all ? 1 : 4) {
    canvas.text(cell(lane).adjusted(-pitch(), 0, pitch(), 0), QString::number(lane),
                {all ? std::min(0.7, textSize(canvas)) : 0.7, canvas.theme.muted, Qt::AlignCenter});
  }
}

}  // namespace wb
