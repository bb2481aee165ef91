#include "ui/widgets/code_pane.h"

#include <QtWidgets>

#include "ui/figure/language.h"

namespace wb {
namespace {

class Highlighter : public QSyntaxHighlighter {
 public:
  Highlighter(QTextDocument* document, const Theme*& theme) : QSyntaxHighlighter(document), theme_(theme) {}

 protected:
  void highlightBlock(const QString& text) override {
    static const QRegularExpression numbers(R"((?<![\w.])\d[\w.']*(?:[µμ]s)?)");
    static const QRegularExpression keywords(
        R"(\b(?:auto|bool|const|constexpr|else|extern|float|for|if|int|long|return|struct|template|typename|unsigned|void|while)\b)");
    static const QRegularExpression cuda(
        R"(\b(?:cuda[A-Z]\w*|__\w+|atomic[A-Z]\w*|threadIdx|blockIdx|blockDim|gridDim)\b|<<<|>>>)");
    static const QRegularExpression verbs(
        R"(^\s*(?:stream|kernel|copy|memset|host|record|wait|sync|malloc|free|repeat|end)(?=\s|$)(?![^#]*[;(]))",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression options(
        R"((?<=\s)(?:on|async|pinned|pageable|full|nonblocking|h2d|d2h|d2d)(?=\s|$)(?![^#]*[;(]))",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression quiet(R"(//.*|#.*|\b(?:CHECK|UNCHECKED|LAUNCH|ON_HOST|LIBRARY)\b)");
    const QColor warm = theme_->dark ? (*theme_)[Ink::Upload] : QColor(0xA04A00);
    const QColor cool = theme_->dark ? (*theme_)[Ink::DeviceCopy] : QColor(0x8A3A8C);
    for (const auto& [pattern, colour] : {std::pair{&numbers, warm},
                                          {&keywords, cool},
                                          {&options, cool},
                                          {&cuda, theme_->accent},
                                          {&verbs, theme_->accent},
                                          {&quiet, theme_->muted}}) {
      for (const QRegularExpressionMatch& match : pattern->globalMatch(text.left(400)))
        setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()), colour);
    }
  }

 private:
  const Theme*& theme_;
};

}  // namespace

CodePane::CodePane(QWidget* parent)
    : QPlainTextEdit(parent), gutter_(new QWidget(this)), highlighter_(new Highlighter(document(), theme_)) {
  setFont(codeFont(13));
  setLineWrapMode(NoWrap);
  setTabChangesFocus(true);
  setAccessibleName(qsay("Code"));
  gutter_->installEventFilter(this);
  connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
  connect(this, &QPlainTextEdit::cursorPositionChanged, this, [this] {
    if (hasFocus()) emit lineChosen(lineOf(textCursor().blockNumber()));
  });
}

void CodePane::showCode(const std::string& code) {
  setReadOnly(true);
  setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
  lightLines({});
  if (std::exchange(code_, code) == code) return;
  constexpr int mostLines = 5000;
  const std::vector<std::string_view> lines = linesOf(code);
  std::string shown;
  numbers_.clear();
  // Each region loses the indentation of its first line.
  size_t indent = 0;
  for (size_t i = 0; i < lines.size() && numbers_.size() < mostLines; ++i) {
    const bool afterGap = i == 0 || trimmed(lines[i - 1]).empty();
    if (trimmed(lines[i]).empty() && afterGap) continue;
    const size_t own = std::min(lines[i].size(), lines[i].find_first_not_of(' '));
    if (i < 2 || (afterGap && trimmed(lines[i - 2]).empty())) indent = own;
    shown.append(numbers_.empty() ? "" : "\n").append(lines[i].substr(std::min(indent, own)));
    numbers_.append(static_cast<int>(i) + 1);
  }
  setPlainText(qstr(shown));
}

void CodePane::setTheme(const Theme& theme) {
  if (std::exchange(theme_, &theme) == &theme) return;
  const QSignalBlocker blocker(this);  // Colouring counts as a change of the text.
  highlighter_->rehighlight();
  refreshMarks();
}

QTextBlock CodePane::blockOf(int line) const {
  return document()->findBlockByNumber(numbers_.empty() ? line - 1 : static_cast<int>(numbers_.indexOf(line)));
}

void CodePane::lightLines(const QList<int>& lines) {
  if (std::exchange(lit_, lines) == lines) return;
  refreshMarks();
  const auto first = std::ranges::find_if(lines, [&](int line) { return blockOf(line).isValid(); });
  if (first == lines.end() || hasFocus()) return;
  const int number = blockOf(*first).blockNumber();
  const int rows = viewport()->height() / fontMetrics().lineSpacing();
  if (number < verticalScrollBar()->value() || number >= verticalScrollBar()->value() + rows)
    verticalScrollBar()->setValue(number - rows / 3);
}

void CodePane::markMistake(int line, int column) {
  mistake_ = {line, column};
  refreshMarks();
}

void CodePane::refreshMarks() {
  QList<QTextEdit::ExtraSelection> marks;
  const auto fillLine = [&](const QTextBlock& block, const QColor& colour) {
    QTextEdit::ExtraSelection& mark = marks.emplace_back(QTextEdit::ExtraSelection{QTextCursor(block), {}});
    mark.format.setBackground(colour);
    mark.format.setProperty(QTextFormat::FullWidthSelection, true);
  };
  for (const int line : lit_) {
    if (blockOf(line).isValid()) fillLine(blockOf(line), theme_->tint((*theme_)[Ink::Upload], 0.3));
  }
  if (const QTextBlock block = blockOf(mistake_.first); block.isValid()) {
    fillLine(block, theme_->tint((*theme_)[Ink::Bad], 0.15));
    const auto start =
        static_cast<int>(QString::fromUtf8(block.text().toUtf8().left(std::max(0, mistake_.second - 1))).size());
    QTextEdit::ExtraSelection& word = marks.emplace_back(QTextEdit::ExtraSelection{QTextCursor(block), {}});
    word.cursor.setPosition(block.position() + start);
    word.cursor.setPosition(block.position() + static_cast<int>((block.text() + ' ').indexOf(' ', start)),
                            QTextCursor::KeepAnchor);
    word.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    word.format.setUnderlineColor((*theme_)[Ink::Bad]);
  }
  setExtraSelections(marks);
}

void CodePane::resizeEvent(QResizeEvent* event) {
  const int width = fontMetrics().horizontalAdvance("0000");
  setViewportMargins(width, 0, 0, 0);
  gutter_->setGeometry(0, 0, width, height());
  QPlainTextEdit::resizeEvent(event);
}

bool CodePane::eventFilter(QObject* watched, QEvent* event) {
  if (watched == gutter_ && event->type() == QEvent::Paint) paintNumbers();
  return QPlainTextEdit::eventFilter(watched, event);
}

void CodePane::paintNumbers() {
  QPainter painter(gutter_);
  painter.fillRect(gutter_->rect(), theme_->paper);
  painter.setFont(font());
  painter.setPen((*theme_)[Ink::Neutral]);
  for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
    const QRectF box = blockBoundingGeometry(block).translated(contentOffset());
    if (box.top() > height()) break;
    if (!block.text().isEmpty())
      painter.drawText(QRectF(0, box.top(), gutter_->width() - 4, box.height()), Qt::AlignRight,
                       QString::number(lineOf(block.blockNumber())));
  }
}

}  // namespace wb
