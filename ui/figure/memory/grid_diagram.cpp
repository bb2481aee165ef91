

#include "ui/figure/diagram.h"

namespace wb {
namespace {

/// Every thread at the place of its element: one colour per block, one shade per warp.
class GridDiagram : public DiagramOf<Grid> {
 public:
  using DiagramOf::DiagramOf;

  void paint(const Canvas& canvas, const QRectF& whole) override {
    constexpr std::array inks{Ink::First, Ink::Second, Ink::Third, Ink::Fourth, Ink::HostWork};
    const double unit = canvas.unit;
    const Theme& theme = canvas.theme;
    const QRectF area = canvas.titled(whole, qstr(panel_.title)).adjusted(0, 0, 0, -1.6 * unit);
    int columns = 1;
    int rows = 1;
    for (const Grid::Cell& cell : panel_.cells) {
      columns = std::max(columns, cell.x + 1);
      rows = std::max(rows, cell.y + 1);
    }
    const double height = std::min(area.height() / rows, 1.3 * area.width() / columns);
    const QSizeF size(std::min(area.width() / columns, 1.6 * height), height);
    const double textSize = std::min(size.width() / 1.8, 0.62 * size.height()) / unit;

    spots.clear();
    for (const Grid::Cell& cell : panel_.cells) {
      const QRectF box(area.topLeft() + QPointF(cell.x * size.width(), cell.y * size.height()), size - QSizeF(1, 1));
      const bool idle = cell.x >= panel_.width || cell.y >= panel_.height;
      const int warp = cell.thread / kWarpSize;
      const QColor colour = theme.tint(theme[inks[cell.block % inks.size()]], idle ? 0.14 : warp % 2 == 0 ? 1 : 0.6);
      canvas.box(box, colour, 0);
      if (textSize * unit >= 6.5)
        canvas.text(box, QString::number(cell.thread),
                    {textSize, idle ? theme[Ink::Neutral] : textColourOn(colour), Qt::AlignCenter});
      spots.push_back({box, (idle ? qsay("Idle: outside the matrix") : qsay("Element [{}][{}]", cell.y, cell.x)) +
                                "\n" +
                                qsay("Block {}, warp {}, lane {}; ran on SM {}", cell.block, warp,
                                     cell.thread % kWarpSize, cell.multiprocessor) +
                                "\n" + qstr(cell.formula)});
    }
    canvas.outline(
        {area.topLeft() - QPointF(0.5, 0.5), QSizeF(panel_.width * size.width(), panel_.height * size.height())},
        theme.text, 0.12);
    canvas.legend({area.left(), area.top() + rows * size.height() + 0.4 * unit, area.width(), 1.2 * unit},
                  {{qsay("a colour per block: its first warp"), theme[Ink::First]},
                   {qsay("its second warp"), theme.tint(theme[Ink::First], 0.6)},
                   {qsay("idle threads"), theme.tint(theme[Ink::First], 0.14)},
                   {qsay("the matrix"), theme.text, LegendEntry::Mark::Line}});
  }
};

}  // namespace

std::unique_ptr<Diagram> diagramOf(const Grid& grid) { return std::make_unique<GridDiagram>(grid); }

}  // namespace wb
