#pragma once

#include <qcustomplot.h>

#include "ui/figure/canvas.h"

namespace wb {

constexpr double kTickSize = 0.78;

inline void styleAxis(QCPAxis* axis, const Look& look) {
  const Theme& theme = *look.theme;
  axis->setBasePen(QPen(theme.muted));
  axis->setTickPen(QPen(theme.muted));
  axis->setTickLength(0, static_cast<int>(0.3 * look.unit));
  axis->setSubTicks(false);
  axis->setTickLabelPadding(static_cast<int>(0.2 * look.unit));
  axis->setTickLabelFont(look.font(kTickSize));
  axis->setTickLabelColor(theme.muted);
  axis->setLabelFont(look.font(0.85));
  axis->setLabelColor(theme.text);
  axis->setLabelPadding(static_cast<int>(0.3 * look.unit));
  axis->grid()->setPen(QPen(theme.tint(theme.rule, 0.6)));
  axis->grid()->setZeroLinePen(Qt::NoPen);
}

/// QCustomPlot draws an axis's texts itself. This reports them where it puts them, for a bottom or a left axis.
inline void reportAxis(const Canvas& canvas, const QCPAxis* axis) {
  if (canvas.look.report == nullptr) return;
  const QRect frame = axis->axisRect()->rect();
  const bool below = axis->orientation() == Qt::Horizontal;
  const QFontMetricsF metrics(axis->tickLabelFont());
  const double distance = axis->tickLengthOut() + axis->tickLabelPadding();
  double depth = below ? metrics.height() : 0;
  for (qsizetype i = 0; i < axis->tickVector().size(); ++i) {
    const QString label = axis->tickVectorLabels().at(i);
    if (label.isEmpty()) continue;
    const double along = axis->coordToPixel(axis->tickVector().at(i));
    const double width = metrics.horizontalAdvance(label);
    const QPointF corner = below ? QPointF(along - width / 2, frame.bottom() + distance)
                                 : QPointF(frame.left() - distance - width, along - metrics.height() / 2);
    canvas.report({label, label}, axis->tickLabelFont(), corner + QPointF(0, metrics.ascent()));
    if (!below) depth = std::max(depth, width);
  }
  if (axis->label().isEmpty()) return;
  const QSizeF size = QFontMetricsF(axis->labelFont()).size(0, axis->label());
  const double away = distance + depth + axis->labelPadding() + size.height() / 2;
  QRectF box({}, below ? size : size.transposed());
  box.moveCenter(below ? QPointF(frame.center().x(), frame.bottom() + away)
                       : QPointF(frame.left() - away, frame.center().y()));
  canvas.look.report->texts.push_back({axis->label(), axis->label(), box, axis->labelFont().pixelSize()});
}

}  // namespace wb
