#pragma once

#include "ui/figure/diagram.h"

class QCPAxisRect;

namespace wb {

/// Puts graphs into an axis rectangle, and paints the title and legend above it.
class LineChart : public DiagramOf<Lines> {
 public:
  LineChart(const Lines& lines, QCPAxisRect* axes);
  /// Sizes the fonts, ticks and margins for `area`, all of which the axis rectangle covers.
  void arrange(const QRectF& area, const Look& look);
  void paint(const Canvas& canvas, const QRectF& area) override;

 private:
  QCPAxisRect* axes_;
};

}  // namespace wb
