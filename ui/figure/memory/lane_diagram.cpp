#include "ui/figure/diagram.h"

namespace wb {
namespace {

class LaneDiagram : public DiagramOf<Lanes> {
 public:
  explicit LaneDiagram(const Lanes& panel) : DiagramOf(panel) {
    if (panel.rows.size() > 3 && !panel.rows[1].sources.empty()) stages = static_cast<int>(panel.rows.size()) - 1;
  }

  void paint(const Canvas& canvas, const QRectF& whole) override {
    const double unit = canvas.unit;
    const Theme& theme = canvas.theme;
    double labelWidth = 2 * unit;
    size_t digits = 2;
    for (const Lanes::Row& row : panel_.rows) {
      labelWidth = std::max(labelWidth, canvas.look.widthOf(qstr(row.label), 0.8) + 1);
      for (const std::string& value : row.values) digits = std::max(digits, value.size());
    }
    const QRectF area = canvas.titled(whole, qstr(panel_.title)).adjusted(labelWidth + 0.5 * unit, 0, 0, 0);
    const auto caption = [&](const QRectF& row, const QString& text, const QColor& colour) {
      canvas.text({whole.left(), row.top(), labelWidth, row.height()}, text, {0.8, colour, kRight});
    };
    const LaneStrip numbers{{area.topLeft(), QSizeF(area.width(), 1.1 * unit)}};
    numbers.number(canvas);
    caption(numbers.area, qsay("Lane"), theme.muted);

    // Rows that arrows lead into get a wide gap above them.
    const auto rows = static_cast<double>(panel_.rows.size());
    const auto arrowed = static_cast<double>(
        std::ranges::count_if(panel_.rows, [](const Lanes::Row& row) { return !row.sources.empty(); }));
    const double room = area.height() - numbers.area.height();
    const double height = std::min((arrowed > 0 ? 2 : 3.2) * unit, room / (1.2 * rows + 0.9 * arrowed));
    const double arrowGap = std::min(8 * unit, (room - 1.2 * rows * height) / std::max(1.0, arrowed));
    LaneStrip above = numbers;
    spots.clear();
    for (int index = 0; index < std::ssize(panel_.rows) && (stage == 0 || index <= stage); ++index) {
      const Lanes::Row& row = panel_.rows[index];
      const LaneStrip strip{{area.left(), above.area.bottom() + 0.2 * height + (row.sources.empty() ? 0 : arrowGap),
                             area.width(), height}};
      caption(strip.area, qstr(row.label), theme.text);
      for (int lane = 0; lane < kWarpSize; ++lane) {
        const bool active = (row.active >> lane & 1U) != 0;
        const QColor colour = !active                   ? theme.tint(theme.rule, 0.55)
                              : row.ink == Ink::Neutral ? theme.tint(theme[Ink::Neutral], 0.5)
                                                        : theme[row.ink];
        canvas.box(strip.cell(lane), colour);
        canvas.text(strip.cell(lane).adjusted(-1, 0, 1, 0), qstr(row.values[lane]),
                    {strip.textSize(canvas, static_cast<int>(digits)), textColourOn(colour), Qt::AlignCenter});
        const int source = row.sources.empty() ? -1 : row.sources[lane];
        if (source >= 0) {
          canvas.laneArrow(lane, {above.cell(source).center().x(), above.area.bottom()},
                           {strip.cell(lane).center().x(), strip.area.top()},
                           active ? theme[row.ink] : theme[Ink::Neutral]);
        }
        spots.push_back({strip.cell(lane), qsay("Lane {}: {}", lane, row.values[lane]) +
                                               (source < 0 ? "" : "\n" + qsay("from lane {}", source))});
      }
      above = strip;
    }
  }
};

}  // namespace

std::unique_ptr<Diagram> diagramOf(const Lanes& lanes) { return std::make_unique<LaneDiagram>(lanes); }

}  // namespace wb
