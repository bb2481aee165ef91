#pragma once

#include <QWidget>

class QLineEdit;
class QRadioButton;

namespace wb {

/// A step's choices, each with a button that marks it as the answer. An empty row at the end takes the next one.
class ChoiceList : public QWidget {
  Q_OBJECT

 public:
  explicit ChoiceList(QWidget* parent = nullptr);

  void setChoices(const std::vector<std::string>& choices, int answer);
  /// Without the empty rows. The answer is -1 when none is marked.
  [[nodiscard]] std::pair<std::vector<std::string>, int> choices() const;

 signals:
  void edited();

 private:
  void showRows();

  std::vector<std::pair<QRadioButton*, QLineEdit*>> rows_;
};

}  // namespace wb
