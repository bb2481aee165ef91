#include "ui/lecture/choice_list.h"

#include <QtWidgets>

#include "gpu/lessons/lesson.h"
#include "ui/figure/language.h"

namespace wb {

ChoiceList::ChoiceList(QWidget* parent) : QWidget(parent) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins({});
  grid->setSpacing(2);
  for (int row = 0; row < static_cast<int>(kMaxChoices); ++row) {
    auto* mark = new QRadioButton;
    auto* text = new QLineEdit;
    mark->setAutoExclusive(false);  // A second click leaves the step without an answer.
    mark->setStyleSheet("::indicator:unchecked { border: 1px solid gray; border-radius: 7px; }");
    mark->setObjectName(QString("answer%1").arg(row + 1));
    mark->setAccessibleName(qsay("Choice {} is the answer", row + 1));
    text->setObjectName(QString("choice%1").arg(row + 1));
    text->setAccessibleName(qsay("Choice {}", row + 1));
    text->setPlaceholderText(text->accessibleName());
    grid->addWidget(mark, row, 0);
    grid->addWidget(text, row, 1);
    rows_.emplace_back(mark, text);
    connect(mark, &QRadioButton::clicked, this, [this, mark](bool on) {
      for (const auto& each : rows_) each.first->setChecked(on && each.first == mark);
      emit edited();
    });
    connect(text, &QLineEdit::textEdited, this, [this] {
      showRows();
      emit edited();
    });
  }
  showRows();
}

void ChoiceList::setChoices(const std::vector<std::string>& choices, int answer) {
  if (this->choices() == std::pair(choices, answer)) return;  // The cursor stays where it is.
  for (int row = 0; row < std::ssize(rows_); ++row) {
    rows_[row].first->setChecked(row == answer);
    rows_[row].second->setText(row < std::ssize(choices) ? qstr(choices[row]) : QString());
    rows_[row].second->setCursorPosition(0);
  }
  showRows();
}

std::pair<std::vector<std::string>, int> ChoiceList::choices() const {
  std::vector<std::string> texts;
  int answer = -1;
  for (const auto& [mark, text] : rows_) {
    if (text->text().trimmed().isEmpty()) continue;
    if (mark->isChecked()) answer = static_cast<int>(texts.size());
    texts.push_back(text->text().trimmed().toStdString());
  }
  return {texts, answer};
}

void ChoiceList::showRows() {
  size_t filled = rows_.size();
  while (filled > 0 && rows_[filled - 1].second->text().isEmpty()) --filled;
  for (size_t row = 0; row < rows_.size(); ++row) {
    const bool wanted = row <= filled || rows_[row].second->hasFocus();
    rows_[row].first->setVisible(wanted);
    rows_[row].second->setVisible(wanted);
  }
}

}  // namespace wb
