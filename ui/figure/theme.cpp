#include "ui/figure/theme.h"

#include <QApplication>
#include <QPalette>
#include <QStyle>

namespace wb {
namespace {

QColor mixed(const QColor& a, const QColor& b, double shareOfA) {
  const auto mix = [&](int x, int y) { return static_cast<int>(std::lround(x * shareOfA + y * (1 - shareOfA))); };
  return {mix(a.red(), b.red()), mix(a.green(), b.green()), mix(a.blue(), b.blue())};
}

constexpr const char* kStyleSheet = R"(
QMainWindow, QDialog { background: %panel; }
QSplitter::handle { background: %rule; }
QTreeWidget#catalogue { background: %panel; border: none; outline: none; }
QTreeWidget#catalogue::item { padding: 3px 6px; border-radius: 4px; }
QTreeWidget#catalogue::item:selected { background: %accent; color: %paper; }
QTabWidget::pane { border: none; border-top: 1px solid %rule; }
QTabBar::tab { padding: 6px 11px; border: none; border-bottom: 2px solid transparent; color: %muted; }
QTabBar::tab:selected { color: %text; border-bottom-color: %accent; }
QTabBar::tab:selected:focus { background: %rule; }
QTextEdit, QPlainTextEdit, QTableView { border: none; }
QDialog QPlainTextEdit, #lessonEditor QPlainTextEdit { border: 1px solid %rule; }
QCheckBox::indicator:unchecked:enabled { border: 1px solid %muted; background: %paper; }
QProgressBar { border: none; background: transparent; qproperty-textVisible: false; }
QProgressBar::chunk { background: %accent; }
#banner { background: %banner; }
)";

}  // namespace

// The hues are Okabe and Ito's. The four main kinds of work also differ in lightness, for greyscale print.
// In the order of Ink.
const Theme& Theme::light() {
  static const Theme theme{false,
                           0xFFFFFF,
                           0xF4F6F8,
                           0x17202A,
                           0x566270,
                           0xD9DEE4,
                           0x0B62A4,
                           0xFFF8DC,
                           0x8E3FA8,
                           {0x0B62A4, 0xF0AA22, 0x12A07A, 0xCC79A7, 0x8A6D3B, 0xA5D8F7, 0x39434E, 0xEDEFF2, 0xDDD6F0,
                            0xC2B8A3, 0x12A07A, 0xD1500A, 0x9AA5B1, 0x0B62A4, 0xF0AA22, 0x12A07A, 0xCC79A7, 0x6A3FB5}};
  return theme;
}

const Theme& Theme::night() {
  static const Theme theme{true,
                           0x14181D,
                           0x1C2229,
                           0xEDF1F5,
                           0x9FABB8,
                           0x323B45,
                           0x5AAEEB,
                           0x2B2A1C,
                           0xD3A0F0,
                           {0x2B7FC7, 0xF5B53A, 0x1FB58C, 0xD98CB7, 0xA98A54, 0xB5E0FA, 0xC9D2DB, 0x242B33, 0x4A4170,
                            0x7D7462, 0x1FB58C, 0xFF7F3F, 0x75818E, 0x2B7FC7, 0xF5B53A, 0x1FB58C, 0xD98CB7, 0xA98BEA}};
  return theme;
}

const QColor& Theme::colourOf(Origin origin) const {
  switch (origin) {
    case Origin::Live: return (*this)[Ink::Good];
    case Origin::Recorded: return accent;
    case Origin::Predicted: return (*this)[Ink::Bad];
    case Origin::Emulated: return emulated;
    case Origin::Imported: break;
  }
  return muted;
}

QColor Theme::tint(const QColor& colour, double share) const { return mixed(colour, paper, share); }

QColor Theme::legible(Ink ink) const { return mixed((*this)[ink], text, ink == Ink::Bad ? 0.9 : 0.7); }

void Theme::apply() const {
  QApplication::setStyle("Fusion");
  QApplication::setFont(interfaceFont(13));
  QPalette palette(dark ? rule : panel, panel);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, text);
    palette.setColor(QPalette::Disabled, role, mixed(muted, panel, 0.75));
  }
  for (const auto role : {QPalette::Base, QPalette::ToolTipBase, QPalette::HighlightedText})
    palette.setColor(role, paper);
  palette.setColor(QPalette::AlternateBase, panel);
  palette.setColor(QPalette::Highlight, accent);
  palette.setColor(QPalette::PlaceholderText, muted);
  QApplication::setPalette(palette);
  QString sheet = kStyleSheet;
  for (const auto& [name, colour] : {std::pair{"%panel", panel},
                                     {"%paper", paper},
                                     {"%rule", rule},
                                     {"%accent", accent},
                                     {"%muted", muted},
                                     {"%text", text},
                                     {"%banner", tint((*this)[Ink::Upload], 0.25)}}) {
    sheet.replace(name, colour.name());
  }
  qApp->setStyleSheet(sheet);
}

QColor textColourOn(const QColor& fill) { return qGray(fill.rgb()) > 135 ? QColor(0x101418) : QColor(Qt::white); }

QColor rampColour(double position) {
  static const std::array<QColor, 5> stops{0x3B2A7A, 0x2C6BA0, 0x21A08C, 0x8CCB57, 0xF8E33C};
  const double scaled = std::clamp(position, 0.0, 0.999) * (stops.size() - 1);
  const auto first = static_cast<size_t>(scaled);
  return mixed(stops[first + 1], stops[first], scaled - static_cast<double>(first));
}

QFont interfaceFont(int pixels, QFont::Weight weight) {
  QFont font(QStringList{"Inter", "Noto Sans CJK SC", "WenQuanYi Micro Hei"});
  font.setPixelSize(std::max(1, pixels));
  font.setWeight(weight);
  // Unhinted text has the same width at every scale, so a layout holds on screen and in exports alike.
  font.setHintingPreference(QFont::PreferNoHinting);
  // Shaping swaps in alternate glyphs (the × of 16×4) that a PDF cannot map back to text.
  font.setStyleStrategy(QFont::PreferNoShaping);
  return font;
}

QFont codeFont(int pixels) {
  QFont font(QStringList{"DejaVu Sans Mono", "Noto Sans Mono CJK SC", "WenQuanYi Micro Hei Mono"});
  font.setStyleHint(QFont::Monospace);
  font.setPixelSize(std::max(1, pixels));
  return font;
}

}  // namespace wb
