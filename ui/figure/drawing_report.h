#pragma once

#include <QLineF>
#include <QRectF>
#include <QString>
#include <vector>

namespace wb {

/// What a figure drew, in its own pixels, so that a picture can be checked by its geometry.
struct DrawingReport {
  struct Text {
    QString meant;
    QString shown{};  ///< Elided, or empty, where there was too little room.
    QRectF ink{};
    int pixels = 0;  ///< The font's size.
    /// The name inside a span's bar, which a short bar cannot hold. The pointer and the list of calls give it whole.
    bool spanName = false;

    [[nodiscard]] bool cut() const { return shown != meant; }
  };
  struct Arrow {
    QLineF path;
    int lane = -1;  ///< Of a warp, where it stands for one.
  };
  std::vector<Text> texts;
  std::vector<Arrow> arrows;
};

}  // namespace wb
