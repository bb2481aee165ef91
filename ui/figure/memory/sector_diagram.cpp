

#include "ui/figure/diagram.h"

namespace wb {
namespace {

/// The lanes above, and below them each 128-byte line that they touch, cut into its four sectors.
class SectorDiagram : public DiagramOf<Sectors> {
 public:
  explicit SectorDiagram(const Sectors& panel) : DiagramOf(panel), use_(sectorsOf(panel.access)) {}

  void paint(const Canvas& canvas, const QRectF& whole) override {
    const double unit = canvas.unit;
    const Theme& theme = canvas.theme;
    QRectF area = canvas.titled(whole, qstr(panel_.title));
    const QRectF footer(area.left(), area.bottom() - 1.1 * unit, area.width(), 1.1 * unit);
    area.setBottom(footer.top() - 0.4 * unit);
    const LaneStrip lanes{{area.topLeft(), QSizeF(area.width(), std::min(1.6 * unit, area.height() / 5))}};
    layOutLines(area.adjusted(0, lanes.area.height(), 0, 0), unit);

    spots.clear();

    for (size_t i = 0; i < use_.lines.size(); ++i) paintLine(canvas, i);
    for (int lane = 0; lane < kWarpSize; ++lane) {
      const std::int64_t address = panel_.access.address(lane);
      const QRectF element = bytesAt(address, panel_.access.elementBytes);
      canvas.box(element.adjusted(0, 0, element.width() > 5 ? -1 : 0, 0), theme[Ink::Kernel], 0);
      lanes.fill(canvas, lane, theme[Ink::Kernel], QString::number(lane), lanes.textSize(canvas));
      if (element.top() < memory_.top() + rowPitch_ / 2) {  // Arrows to later rows would cross the first.
        canvas.arrow({lanes.cell(lane).center().x(), lanes.area.bottom()}, {element.center().x(), element.top() - 1},
                     theme.tint(theme[Ink::Kernel], 0.7), 0.06);
      }
      if (element.width() > 0.95 * unit && element.height() > 0.8 * unit && isOnlyReader(lane))
        canvas.text(element, QString::number(lane), {0.7, Qt::white, Qt::AlignCenter});
      spots.push_back({lanes.cell(lane),
                       qsay("Lane {}: element {}\nByte {}, in sector {} of line {}", lane, panel_.access.indices[lane],
                            address, address % kLineBytes / kSectorBytes, address / kLineBytes)});
    }
    for (const std::int64_t sector : use_.sectors) {
      // A thick outline would hide the few used bytes of a narrow sector.
      const QRectF box = bytesAt(sector * kSectorBytes, kSectorBytes);
      canvas.outline(box, theme.text, std::min(0.09, box.width() / unit / 30));
    }
    canvas.legend(
        footer,
        {{qsay("used: {}", asBytes(use_.usedBytes)), theme[Ink::Kernel]},
         {qsay("wasted: {}", asBytes(use_.movedBytes() - use_.usedBytes)), wasted(theme), LegendEntry::Mark::Hatched},
         {qsay("not moved"), theme.panel},
         {qsay("32-byte sectors moved: {}", use_.sectors.size()), theme.text, LegendEntry::Mark::Line}});
  }

 private:
  static QColor wasted(const Theme& theme) { return theme.tint(theme[Ink::Bad], 0.35); }

  [[nodiscard]] bool isOnlyReader(int lane) const {
    return std::ranges::count(panel_.access.indices, panel_.access.indices[lane]) == 1;
  }

  void layOutLines(const QRectF& area, double unit) {
    const auto count = static_cast<int>(use_.lines.size());
    columns_ = std::min(count, area.width() > 40 * unit ? 8 : count > 16 ? 8 : 4);
    rows_ = (count + columns_ - 1) / columns_;
    rowPitch_ = std::min(3.6 * unit, area.height() * (rows_ == 1 ? 0.5 : 0.78) / rows_);
    labelled_ = rowPitch_ > 1.9 * unit && area.width() / columns_ > 5.5 * unit;
    labelHeight_ = labelled_ ? unit : 0.22 * rowPitch_;
    gap_ = 0.45 * unit;
    const double top = std::min(area.bottom() - rows_ * rowPitch_, area.top() + 12 * unit);
    memory_ = {area.left(), top, area.width(), rows_ * rowPitch_};
  }

  [[nodiscard]] QRectF lineBox(size_t index) const {
    const double pitch = (memory_.width() + gap_) / columns_;
    const int row = static_cast<int>(index) / columns_;
    return {memory_.left() + static_cast<int>(index) % columns_ * pitch, memory_.top() + row * rowPitch_, pitch - gap_,
            rowPitch_ - labelHeight_};
  }

  [[nodiscard]] QRectF bytesAt(std::int64_t address, int bytes) const {
    const QRectF line = lineBox(std::ranges::lower_bound(use_.lines, address / kLineBytes) - use_.lines.begin());
    const double perByte = line.width() / kLineBytes;
    return {line.left() + static_cast<double>(address % kLineBytes) * perByte, line.top(), bytes * perByte,
            line.height()};
  }

  void paintLine(const Canvas& canvas, size_t index) const {
    const std::int64_t first = use_.lines[index] * kLineBytes;
    for (std::int64_t address = first; address < first + kLineBytes; address += kSectorBytes) {
      const QRectF sector = bytesAt(address, kSectorBytes);
      const bool moved = std::ranges::binary_search(use_.sectors, address / kSectorBytes);
      canvas.box(sector, moved ? wasted(canvas.theme) : canvas.theme.panel, 0);
      if (moved) canvas.hatch(sector, canvas.theme.tint(canvas.theme[Ink::Bad], 0.7));
      if (!moved) canvas.outline(sector, canvas.theme.rule, 0.05);
    }
    if (labelled_) {
      canvas.text({lineBox(index).bottomLeft(), QSizeF(lineBox(index).width(), labelHeight_)},
                  qsay("byte {}", asCount(first)), {0.66, canvas.theme.muted});
    }
  }

  SectorUse use_;
  QRectF memory_;
  int columns_ = 1, rows_ = 1;
  double rowPitch_ = 0, labelHeight_ = 0, gap_ = 0;
  bool labelled_ = false;
};

}  // namespace

std::unique_ptr<Diagram> diagramOf(const Sectors& sectors) { return std::make_unique<SectorDiagram>(sectors); }

}  // namespace wb
