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

}  // namespace wb
