#pragma once

#include <QPlainTextEdit>

#include "ui/figure/theme.h"

class QSyntaxHighlighter;

namespace wb {

/// CUDA or scenario text with highlighting and line numbers, in which lines can be lit and a mistake marked.
class CodePane : public QPlainTextEdit {
  Q_OBJECT

 public:
  explicit CodePane(QWidget* parent = nullptr);

  /// Shows a result's code, read-only. Runs of empty lines are dropped, and lines keep their numbers.
  void showCode(const std::string& code);
  void setTheme(const Theme& theme);
  /// Scrolls to the first of them.
  void lightLines(const QList<int>& lines);
  /// `column` counts bytes from 1. Line 0 clears the mark.
  void markMistake(int line, int column);

 signals:
  void lineChosen(int line);

 protected:
  void resizeEvent(QResizeEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  [[nodiscard]] int lineOf(int block) const { return numbers_.empty() ? block + 1 : numbers_.value(block); }
  [[nodiscard]] QTextBlock blockOf(int line) const;
  void paintNumbers();
  void refreshMarks();

  const Theme* theme_ = &Theme::light();
  QWidget* gutter_;
  QSyntaxHighlighter* highlighter_;
  std::string code_;
  QList<int> numbers_;  ///< The line of each block; empty while the two are the same.
  QList<int> lit_;
  std::pair<int, int> mistake_;
};

}  // namespace wb
