#include <numeric>

#include "ui/figure/diagram.h"

namespace wb {
namespace {

class TableDiagram : public DiagramOf<Table> {
 public:
  using DiagramOf::DiagramOf;

  void paint(const Canvas& canvas, const QRectF& whole) override {
    const double unit = canvas.unit;
    const QRectF area = canvas.titled(whole, qstr(panel_.title));
    const double pitch =
        std::min(2.5 * unit, area.height() / static_cast<double>(std::max<size_t>(
                                                 1, panel_.rows.size() + (panel_.columns.empty() ? 0 : 1))));
    const double size = std::min(0.95, 0.68 * pitch / unit);
    const bool marked = std::ranges::any_of(panel_.rows, [](const Table::Row& row) { return row.ink.has_value(); });
    const double indent = marked ? 1.1 * unit : 0;
    const std::vector<double> widths = columnWidths(canvas, size, area.width() - indent);

    double top = area.top();
    const auto write = [&](const std::vector<std::string>& cells, const TextStyle& style, bool ruled) {
      double left = area.left() + indent;
      for (size_t i = 0; i < cells.size(); ++i) {
        canvas.text({left, top, widths[i] - 0.6 * unit, pitch}, qstr(cells[i]), style);
        left += widths[i];
      }
      top += pitch;
      if (ruled) canvas.line({area.left(), top}, {area.right(), top}, canvas.theme.rule);
    };
    if (!panel_.columns.empty()) write(panel_.columns, {0.9 * size, canvas.theme.muted}, true);
    for (const Table::Row& row : panel_.rows) {
      const QPointF mark(area.left() + 0.35 * unit, top + pitch / 2);
      // The shape repeats what the colour says.
      if (row.ink == Ink::Bad)
        canvas.arrowhead(mark - QPointF(0, 0.35 * unit), {0, -1}, canvas.theme[Ink::Bad], 0.65);
      else if (row.ink)
        canvas.dot(mark, 0.27, canvas.theme[*row.ink]);
      // A row whose first cell is empty continues the one above.
      const Table::Row* next = &row == &panel_.rows.back() ? nullptr : &row + 1;
      write(row.cells, {size}, next == nullptr || next->cells.empty() || !next->cells[0].empty());
    }
  }

 private:
  /// Spare room is shared out; a shortage is taken from the widest column.
  [[nodiscard]] std::vector<double> columnWidths(const Canvas& canvas, double size, double available) const {
    std::vector<double> widths(1);
    const auto include = [&](const std::vector<std::string>& cells) {
      widths.resize(std::max(widths.size(), cells.size()));
      for (size_t i = 0; i < cells.size(); ++i)
        widths[i] = std::max(widths[i], canvas.look.widthOf(qstr(cells[i]), size) + 0.9 * canvas.unit);
    };
    include(panel_.columns);
    for (const Table::Row& row : panel_.rows) include(row.cells);
    const double spare = available - std::accumulate(widths.begin(), widths.end(), 0.0);
    if (spare < 0) *std::ranges::max_element(widths) += spare;
    for (double& width : widths) width += std::max(0.0, spare) / static_cast<double>(widths.size());
    return widths;
  }
};

}  // namespace

std::unique_ptr<Diagram> diagramOf(const Table& table) { return std::make_unique<TableDiagram>(table); }

}  // namespace wb
