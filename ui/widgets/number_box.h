#pragma once

#include <QRegularExpression>
#include <QSpinBox>

namespace wb {

/// A spin box that never drops a keystroke. Qt's would turn "12,5" into 125 and "2.5" into 25; this one takes a decimal
/// comma or point where it has decimals, and goes back to its value when the text is no number in range.
template <typename Base>
class NumberBox : public Base {
 public:
  NumberBox() {
    this->setLocale(QLocale::c());
    this->setKeyboardTracking(false);
  }

  QValidator::State validate(QString& input, int& position) const override {
    QString text = withDecimalPoint(input);
    int unmoved = position;
    const bool sound = !text.contains(',') && Base::validate(text, unmoved) == QValidator::Acceptable;
    return sound ? QValidator::Acceptable : QValidator::Intermediate;
  }
  void fixup(QString& /*input*/) const override {}

 protected:
  [[nodiscard]] decltype(std::declval<Base>().value()) valueFromText(const QString& text) const override {
    return Base::valueFromText(withDecimalPoint(text));
  }

 private:
  /// A comma before exactly three digits could group thousands, so it stays, and is refused.
  static QString withDecimalPoint(QString text) { return text.replace(QRegularExpression(R"(,(?!\d{3}\b))"), "."); }
};

using WholeNumberBox = NumberBox<QSpinBox>;
using DecimalBox = NumberBox<QDoubleSpinBox>;

}  // namespace wb
