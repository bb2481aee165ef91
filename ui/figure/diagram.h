#pragma once

#include <memory>

#include "ui/figure/canvas.h"

namespace wb {

/// A panel that paints itself, with no axes.
class Diagram {
 public:
  virtual ~Diagram() = default;
  virtual void paint(const Canvas& canvas, const QRectF& area) = 0;

  /// A part that can be pointed at, or reached with the arrow keys. paint() lists them.
  struct Spot {
    QRectF area;
    QString details;
  };
  std::vector<Spot> spots;
  /// A diagram with stages, such as the passes of a load, can be stepped through. Stage 0 shows them all.
  int stages = 0;
  int stage = 0;
};

std::unique_ptr<Diagram> diagramOf(const Bars& bars);
std::unique_ptr<Diagram> diagramOf(const Table& table);
std::unique_ptr<Diagram> diagramOf(const Sectors& sectors);
std::unique_ptr<Diagram> diagramOf(const Banks& banks);
std::unique_ptr<Diagram> diagramOf(const Tile& tile);
std::unique_ptr<Diagram> diagramOf(const Lanes& lanes);
std::unique_ptr<Diagram> diagramOf(const Grid& grid);

/// A diagram of one panel, which must outlive it.
template <typename PanelType>
class DiagramOf : public Diagram {
 public:
  explicit DiagramOf(const PanelType& panel) : panel_(panel) {}

 protected:
  const PanelType& panel_;
};

/// Divides a strip into 32 equal cells, for lanes or banks.
struct LaneStrip {
  QRectF area;

  [[nodiscard]] double pitch() const { return area.width() / kWarpSize; }
  [[nodiscard]] QRectF cell(int lane) const {
    const double gap = std::min(2.0, pitch() / 10);
    return {area.left() + lane * pitch() + gap / 2, area.top(), pitch() - gap, area.height()};
  }
  /// The size, in units, at which `digits` fit a cell; 0 when that would be too small to read.
  [[nodiscard]] double textSize(const Canvas& canvas, int digits = 2) const {
    const double size = std::min({0.8 * canvas.unit, 0.8 * area.height(), (pitch() - 2) / (0.66 * digits)});
    return size < 6.5 ? 0 : size / canvas.unit;
  }
  void fill(const Canvas& canvas, int lane, const QColor& colour, const QString& text, double size) const {
    canvas.box(cell(lane), colour);
    if (size > 0) canvas.text(cell(lane).adjusted(-1, 0, 1, 0), text, {size, textColourOn(colour), Qt::AlignCenter});
  }
  /// Writes the numbers 0 to 31, or every fourth where they would collide.
  void number(const Canvas& canvas) const {
    const bool all = textSize(canvas) >= 0.6;
    for (int lane = 0; lane < kWarpSize; lane += all ? 1 : 4) {
      canvas.text(cell(lane).adjusted(-pitch(), 0, pitch(), 0), QString::number(lane),
                  {all ? std::min(0.7, textSize(canvas)) : 0.7, canvas.theme.muted, Qt::AlignCenter});
    }
  }
};

}  // namespace wb
