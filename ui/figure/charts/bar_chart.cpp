#include "ui/figure/diagram.h"

namespace wb {
namespace {

class BarChart : public DiagramOf<Bars> {
 public:
  using DiagramOf::DiagramOf;

  void paint(const Canvas& canvas, const QRectF& whole) override {
    spots.clear();
    if (panel_.bars.empty()) return;
    const double unit = canvas.unit;
    const QRectF area =
        canvas.titled(whole, panel_.logarithmic ? qsay("{} (logarithmic)", panel_.title) : qstr(panel_.title));
    const double pitch = std::min(5 * unit, area.height() / static_cast<double>(panel_.bars.size()));
    const double size = std::min(0.92, 0.72 * pitch / unit);
    double labelWidth = 0;
    double valueWidth = 0;
    for (const Bars::Bar& bar : panel_.bars) {
      labelWidth = std::max(labelWidth, canvas.look.widthOf(qstr(bar.label), size));
      valueWidth = std::max(valueWidth, canvas.look.widthOf(valueOf(bar), size, true) +
                                            canvas.look.widthOf(qstr(bar.note), size) + 1.4 * unit);
    }
    labelWidth = std::min(labelWidth + 1, 0.4 * area.width());
    const double left = area.left() + labelWidth + 0.6 * unit;
    const double room = std::max(unit, area.right() - left - valueWidth);

    double top = area.top();
    for (const Bars::Bar& bar : panel_.bars) {
      const QRectF row(area.left(), top, area.width(), pitch);
      top += pitch;
      const double middle = row.center().y();
      const double low = left + room * lengthOf(bar.value.low);
      const double high = left + room * lengthOf(bar.value.high);
      canvas.text({row.topLeft(), QSizeF(labelWidth, pitch)}, qstr(bar.label), {size, {}, kRight});
      canvas.box({left, middle - 0.34 * pitch, std::max(1.5, room * lengthOf(bar.value.median)), 0.68 * pitch},
                 canvas.theme[bar.ink]);
      if (high - low > 2) {
        canvas.line({low, middle}, {high, middle}, canvas.theme.text);
        for (const double x : {low, high})
          canvas.line({x, middle - 0.12 * pitch}, {x, middle + 0.12 * pitch}, canvas.theme.text);
      }
      const QRectF after(high + 0.45 * unit, row.top(), area.right() - high, pitch);
      canvas.text(after, valueOf(bar), {.size = size, .bold = true});
      canvas.text(after.adjusted(canvas.look.widthOf(valueOf(bar), size, true) + 0.6 * unit, 0, 0, 0), qstr(bar.note),
                  {size, canvas.theme.muted});
      spots.push_back({row, qstr(bar.label) + "\n" +
                                qsay("Median {}, from {} to {}, n = {}", formatted(bar.value.median, panel_.unit),
                                     formatted(bar.value.low, panel_.unit), formatted(bar.value.high, panel_.unit),
                                     bar.value.count)});
    }
    canvas.line({left, area.top()}, {left, top}, canvas.theme.muted);
  }

 private:
  [[nodiscard]] QString valueOf(const Bars::Bar& bar) const { return qstr(formatted(bar.value.median, panel_.unit)); }

  /// From 0 to 1.
  [[nodiscard]] double lengthOf(double value) const {
    constexpr double tiny = 1e-9;
    double largest = tiny;
    double smallest = value;
    for (const Bars::Bar& bar : panel_.bars) {
      largest = std::max(largest, bar.value.high);
      smallest = std::min(smallest, bar.value.low);
    }
    if (!panel_.logarithmic) return std::clamp(value / largest, 0.0, 1.0);
    const double origin = std::max(tiny, smallest) / 3;
    return std::clamp(std::log(std::max(tiny, value) / origin) / std::log(largest / origin), 0.0, 1.0);
  }
};

}  // namespace

std::unique_ptr<Diagram> diagramOf(const Bars& bars) { return std::make_unique<BarChart>(bars); }

}  // namespace wb
