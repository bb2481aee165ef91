#include <map>

#include "ui/figure/diagram.h"

namespace wb {
namespace {

/// The lanes above, the banks below, and between them one row for each pass.
class BankDiagram : public DiagramOf<Banks> {
 public:
  explicit BankDiagram(const Banks& panel) : DiagramOf(panel), schedule_(scheduleBanks(panel.access)) {
    stages = schedule_.passes > 1 ? schedule_.passes : 0;
  }

  void paint(const Canvas& canvas, const QRectF& whole) override {
    const double unit = canvas.unit;
    const Theme& theme = canvas.theme;
    const QRectF area =
        canvas.titled(whole, stage == 0 ? qstr(panel_.title) : qsay("{}: pass {} of {}", panel_.title, stage, stages))
            .adjusted(3.6 * unit, 0, 0, 0);
    const LaneStrip lanes{{area.topLeft(), QSizeF(area.width(), std::min(1.5 * unit, area.height() / 7))}};
    const LaneStrip numbers{{area.left(), area.bottom() - unit, area.width(), unit}};
    const double free = numbers.area.top() - lanes.area.bottom();
    const double pitch = std::min(1.8 * unit, free * (schedule_.passes > 8 ? 0.82 : 0.68) / schedule_.passes);
    const double top = numbers.area.top() - pitch * schedule_.passes;
    const auto rowOf = [&](int pass) {
      return LaneStrip{{area.left(), top + pass * pitch, area.width(), pitch - std::min(2.0, pitch / 6)}};
    };
    const auto caption = [&](const QRectF& row, const QString& text) {
      canvas.text({whole.left(), row.top(), 3.3 * unit, row.height()}, text, {0.72, theme.muted, kRight});
    };

    caption(lanes.area, qsay("Lane"));
    caption(numbers.area, qsay("Bank"));
    numbers.number(canvas);
    const auto labelEvery = static_cast<int>(std::exp2(std::ceil(std::log2(std::max(1.0, 0.85 * unit / pitch)))));
    for (int pass = 0; pass < schedule_.passes; ++pass) {
      if ((pass + 1) % labelEvery == 0) caption(rowOf(pass).area, qsay("pass {}", pass + 1));
      for (int bank = 0; bank < kBanks; ++bank) canvas.box(rowOf(pass).cell(bank), theme.tint(theme.rule, 0.45), 0);
    }

    spots.clear();
    std::map<std::pair<int, int>, std::vector<int>> readers;
    for (int lane = 0; lane < kWarpSize; ++lane) {
      const int pass = schedule_.passOfLane[lane];
      const int bank = panel_.access.bank(lane);
      readers[{pass, bank}].push_back(lane);
      lanes.fill(canvas, lane, colourOf(pass, theme), QString::number(lane), lanes.textSize(canvas));
      if (stage == 0 || stage == pass + 1) {
        canvas.arrow({lanes.cell(lane).center().x(), lanes.area.bottom()}, {rowOf(0).cell(bank).center().x(), top - 1},
                     theme.tint(colourOf(pass, theme), stage == 0 ? 0.65 : 1), 0.06);
      }
      spots.push_back({lanes.cell(lane), qsay("Lane {}: element {}\nBank {}, pass {}", lane,
                                              panel_.access.indices[lane], bank, pass + 1)});
    }
    const int words = std::max(1, panel_.access.elementBytes / kBankBytes);
    for (const auto& [place, who] : readers) {
      const LaneStrip row = rowOf(place.first);
      const QRectF box = row.cell(place.second).united(row.cell(place.second + words - 1));
      const QColor colour = colourOf(place.first, theme);
      const QString label = who.size() == 1 ? QString::number(who[0]) : QString("×%1").arg(who.size());
      canvas.box(box, colour);
      if (const double size = row.textSize(canvas); size > 0)
        canvas.text(box, label, {size, textColourOn(colour), Qt::AlignCenter});
    }
  }

 private:
  /// The passes that the elements' width alone would need are no conflict.
  [[nodiscard]] QColor colourOf(int pass, const Theme& theme) const {
    const int* const first = std::ranges::find(schedule_.passOfLane, pass);
    const bool opensGroup = (first - schedule_.passOfLane.data()) % schedule_.lanesPerGroup == 0;
    const QColor& colour = theme[opensGroup ? Ink::Kernel : Ink::Bad];
    return stage == 0 || stage == pass + 1 ? colour : theme.tint(colour, pass < stage ? 0.4 : 0.15);
  }

  BankSchedule schedule_;
};

/// Shared memory as the rows of a tile. Equal colours are one bank.
class TileDiagram : public DiagramOf<Tile> {
 public:
  using DiagramOf::DiagramOf;

  void paint(const Canvas& canvas, const QRectF& whole) override {
    constexpr int columnRead = 12;
    const double unit = canvas.unit;
    const QRectF area = canvas.titled(whole, qstr(panel_.title)).adjusted(0, 0, 0, -1.5 * unit);
    const QSizeF cell(std::min(area.width() / 33, 1.6 * area.height() / kWarpSize), area.height() / kWarpSize);
    const auto boxOf = [&](int row, int column) {
      return QRectF(area.topLeft() + QPointF(column * cell.width(), row * cell.height()), cell);
    };
    spots.clear();
    for (int row = 0; row < kWarpSize; ++row) {
      for (int column = 0; column < panel_.pitch; ++column) {
        const int bank = (row * panel_.pitch + column) % kBanks;
        const QColor colour =
            column >= kBanks ? canvas.theme.rule
                             : canvas.theme.tint(rampColour(bank / (kBanks - 1.0)), column == columnRead ? 1 : 0.6);
        canvas.box(boxOf(row, column).adjusted(0, 0, -0.5, -0.5), colour, 0);
        if (column == columnRead)
          spots.push_back({boxOf(row, column), qsay("Lane {0} reads tile[{0}][{1}], in bank {2}", row, column, bank)});
      }
    }
    canvas.outline(boxOf(0, columnRead).united(boxOf(kWarpSize - 1, columnRead)), canvas.theme.text, 0.12);
    canvas.text({area.left(), area.bottom() + 0.3 * unit, area.width(), 1.2 * unit},
                panel_.pitch % kBanks == 0 ? qsay("One colour per bank: the column lies in a single bank")
                                           : qsay("One word of padding: the column meets all 32 banks"),
                {0.8, canvas.theme.muted});
  }
};

}  // namespace

std::unique_ptr<Diagram> diagramOf(const Banks& banks) { return std::make_unique<BankDiagram>(banks); }
std::unique_ptr<Diagram> diagramOf(const Tile& tile) { return std::make_unique<TileDiagram>(tile); }

}  // namespace wb
