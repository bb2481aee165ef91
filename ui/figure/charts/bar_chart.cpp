#include <QRegularExpression>
#include <cmath>

#include "ui/figure/diagram.h"

namespace wb {
namespace {

class BarChart : public DiagramOf<Bars> {
 public:
  explicit BarChart(const Bars& bars) : DiagramOf(bars) {
    double smallest = std::numeric_limits<double>::max();
    for (const Bars::Bar& bar : bars.bars) {
      if (std::isfinite(bar.value.high)) largest_ = std::max(largest_, bar.value.high);
      if (bar.value.low > 0) smallest = std::min(smallest, bar.value.low);
    }
    // The axis starts at a power of ten that leaves the shortest bar some length.
    firstPower_ = static_cast<int>(std::floor(std::log10(std::min(smallest, largest_) / 1.5)));
  }

  void paint(const Canvas& canvas, const QRectF& whole) override {
    spots.clear();
    if (panel_.bars.empty()) return;
    const double unit = canvas.unit;
    const QRectF area =
        canvas.titled(whole, panel_.logarithmic ? qsay("{} (logarithmic)", panel_.title) : qstr(panel_.title));
    const auto count = static_cast<double>(panel_.bars.size());
    const double pitch = std::min(8 * unit, (area.height() - (panel_.logarithmic ? kAxisHeight * unit : 0)) / count);
    const double size = std::min(0.92, 0.72 * pitch / unit);
    const double thickness = std::min(0.68 * pitch, 4.2 * unit);
    const double detailSize = pitch >= 2.1 * unit ? 0.72 : 0;
    double labelWidth = 0;
    double valueWidth = 0;
    for (const Bars::Bar& bar : panel_.bars) {
      labelWidth = std::max(
          {labelWidth, canvas.look.widthOf(qstr(bar.label), size), canvas.look.widthOf(qstr(bar.detail), detailSize)});
      valueWidth = std::max(valueWidth, canvas.look.widthOf(valueOf(bar), size, true) +
                                            canvas.look.widthOf(qstr(bar.note), size) + 1.4 * unit);
    }
    labelWidth = std::min(labelWidth + 1, 0.4 * area.width());
    const double left = area.left() + labelWidth + 0.6 * unit;
    const double room = std::max(unit, area.right() - left - valueWidth);
    if (panel_.logarithmic) paintDecades(canvas, {left, area.top(), room, count * pitch});

    double top = area.top();
    for (const Bars::Bar& bar : panel_.bars) {
      const QRectF row(area.left(), top, area.width(), pitch);
      top += pitch;
      const double middle = row.center().y();
      const double low = left + room * lengthOf(bar.value.low);
      const double high = left + room * lengthOf(bar.value.high);
      paintLabel(canvas, {row.topLeft(), QSizeF(labelWidth, pitch)}, bar, size, detailSize);
      canvas.box({left, middle - thickness / 2, std::max(1.5, room * lengthOf(bar.value.median)), thickness},
                 canvas.theme[bar.ink]);
      if (high - low > 2) {
        canvas.line({low, middle}, {high, middle}, canvas.theme.text);
        for (const double x : {low, high})
          canvas.line({x, middle - 0.18 * thickness}, {x, middle + 0.18 * thickness}, canvas.theme.text);
      }
      const QRectF after(high + 0.45 * unit, row.top(), area.right() - high, pitch);
      canvas.text(after, valueOf(bar), {.size = size, .bold = true});
      canvas.text(after.adjusted(canvas.look.widthOf(valueOf(bar), size, true) + 0.6 * unit, 0, 0, 0), qstr(bar.note),
                  {size, canvas.theme.muted});
      const QString details =
          bar.value.count <= 1
              ? valueOf(bar) + ' ' + qstr(bar.note)
              : qsay("Median {}, from {} to {}, n = {}", formatted(bar.value.median, panel_.unit),
                     formatted(bar.value.low, panel_.unit), formatted(bar.value.high, panel_.unit), bar.value.count);
      spots.push_back({row, qstr(bar.label) + "\n" + details.trimmed()});
    }
    canvas.line({left, area.top()}, {left, top}, canvas.theme.muted);
  }

 private:
  [[nodiscard]] QString valueOf(const Bars::Bar& bar) const { return qstr(formatted(bar.value.median, panel_.unit)); }

  static void paintLabel(const Canvas& canvas, const QRectF& box, const Bars::Bar& bar, double size,
                         double detailSize) {
    if (bar.detail.empty() || detailSize == 0) return canvas.text(box, qstr(bar.label), {size, {}, kRight});
    canvas.text(box.translated(0, -0.45 * canvas.unit), qstr(bar.label), {size, {}, kRight});
    canvas.text(box.translated(0, 0.55 * canvas.unit), qstr(bar.detail), {detailSize, canvas.theme.muted, kRight});
  }

  /// From 0 to 1.
  [[nodiscard]] double lengthOf(double value) const {
    if (!(value > 0)) return 0;
    const double share = panel_.logarithmic ? (std::log10(value) - firstPower_) / (std::log10(largest_) - firstPower_)
                                            : value / largest_;
    return std::clamp(share, 0.0, 1.0);
  }

  /// A line behind the bars at each power of ten, and as many of their values as have room.
  void paintDecades(const Canvas& canvas, const QRectF& bars) const {
    constexpr double size = 0.72;
    double free = std::numeric_limits<double>::lowest();
    for (int power = firstPower_; power <= std::log10(largest_); ++power) {
      const double value = std::pow(10, power);
      const double x = bars.left() + bars.width() * lengthOf(value);
      const QString label = qstr(formatted(value, panel_.unit)).remove(QRegularExpression(R"(\.0+(?!\d))"));
      const double width = canvas.look.widthOf(label, size) + 0.5 * canvas.unit;
      canvas.line({x, bars.top()}, {x, bars.bottom() + 0.2 * canvas.unit}, canvas.theme.rule);
      if (x - width / 2 < free) continue;
      canvas.text({x - width / 2, bars.bottom(), width, kAxisHeight * canvas.unit}, label,
                  {size, canvas.theme.muted, Qt::AlignHCenter | Qt::AlignBottom});
      free = x + width / 2;
    }
    canvas.line(bars.bottomLeft(), bars.bottomRight(), canvas.theme.muted);
  }

  static constexpr double kAxisHeight = 1.2;
  double largest_ = 1e-9;
  int firstPower_ = 0;
};

}  // namespace

std::unique_ptr<Diagram> diagramOf(const Bars& bars) { return std::make_unique<BarChart>(bars); }

}  // namespace wb
