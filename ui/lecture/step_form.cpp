#include "ui/lecture/step_form.h"

#include <QtWidgets>

#include "ui/figure/language.h"
#include "ui/lecture/choice_list.h"
#include "ui/lecture/slide_preview.h"

namespace wb {
namespace {

StepWords wordsIn(const LessonStep& step, const std::string& language) {
  if (language.empty()) return static_cast<const StepWords&>(step);
  return step.translations.contains(language) ? step.translations.at(language) : StepWords();
}

/// Leaves the cursor alone while the text stays.
void showText(QPlainTextEdit& edit, const std::string& text) {
  if (edit.toPlainText().trimmed() != qstr(text)) edit.setPlainText(qstr(text));
}

/// Each translation follows its choice when another is added or taken away.
void replaceChoices(LessonStep& step, const std::vector<std::string>& choices) {
  for (auto& [language, words] : step.translations) {
    if (words.choices.empty() || choices.size() == step.choices.size()) continue;
    std::vector<std::string> moved;
    for (const std::string& choice : choices) {
      const auto was = std::ranges::find(step.choices, choice);
      const auto index = static_cast<size_t>(was - step.choices.begin());
      moved.push_back(was != step.choices.end() && index < words.choices.size() ? words.choices[index] : "");
    }
    words.choices = moved;
  }
  step.choices = choices;
}

}  // namespace

StepForm::StepForm(LessonDocument& document, Recordings& recordings, QWidget* parent)
    : QWidget(parent), document_(document), form_(new QFormLayout), language_(new QComboBox) {
  form_->setContentsMargins({});
  form_->setRowWrapPolicy(QFormLayout::WrapAllRows);
  form_->setVerticalSpacing(2);
  setMinimumWidth(1);  // A long label is cut before a field is.
  language_->setObjectName("textLanguage");
  language_->setAccessibleName(qsay("Language of the texts"));
  language_->addItem(qsay("Texts as written"));
  language_->addItem(qsay("Texts for a lecture in Chinese"), "zh_CN");
  language_->addItem(qsay("Texts for a lecture in English"), "en");
  auto* preview = new SlidePreview(document, recordings);
  // Not a row of the form: with one whose height follows its width, Qt 6.4 gives a hidden row's height to another row.
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addWidget(preview);
  column->addLayout(form_);
  column->addStretch();
  form_->addRow(language_);

  const auto isPage = [](const LessonStep& step) { return step.subject.isPage(); };
  addWords("stepTitle", qsay("Title"), 1, &StepWords::title, Field::Title);
  offerIf(addWords("stepText", qsay("Text"), 4, &StepWords::text, Field::Text), isPage);
  addWords("question", qsay("Question"), 3, &StepWords::question, Field::Question);
  addChoices();
  // The values are the same in every language.
  const auto mayHaveNumber = [this](const LessonStep& step) {
    return language().empty() && (step.choices.empty() || !step.number.empty());
  };
  const auto hasResult = [this](const LessonStep& step) { return language().empty() && !step.subject.isPage(); };
  offerIf(addValue("number", qsay("Or a number as the answer"), "2.5 ms", &LessonStep::number, Field::Number),
          mayHaveNumber);
  offerIf(addValue("tolerance", qsay("Its tolerance"), "10%", &LessonStep::tolerance, Field::Tolerance),
          [=, this](const LessonStep& step) {
            return mayHaveNumber(step) || (language().empty() && !step.tolerance.empty());
          });
  QPlainTextEdit* code = addValue("questionCode", qsay("Code: functions, lines, its text or none"), "kernel, 19-22",
                                  &LessonStep::code, Field::Code, 3);
  offerIf(code, hasResult);
  offerIf(addValue("expectation", qsay("The answer holds if"), "1.5 < speedup < 2.5", &LessonStep::expectation,
                   Field::Expectation),
          hasResult);
  addWords("explanation", qsay("Explanation; {{key}} quotes a figure"), 4, &StepWords::explanation, Field::Explanation);
  addWords("speakerNotes", qsay("Speaker notes"), 2, &StepWords::notes, Field::Notes);

  connect(language_, &QComboBox::currentIndexChanged, this, [this, preview] {
    preview->setLanguage(language());
    follow();
    emit languageChosen();
  });
  connect(&document, &Document::changed, this, &StepForm::follow);
  follow();
}

std::string StepForm::language() const { return language_->currentData().toString().toStdString(); }

QPlainTextEdit* StepForm::addBox(const char* name, const QString& label, int lines) {
  auto* edit = new QPlainTextEdit;
  edit->setObjectName(name);
  edit->setAccessibleName(label);
  edit->setTabChangesFocus(true);
  edit->setUndoRedoEnabled(false);  // The lesson's own history covers typing.
  edit->setFixedHeight(lines * edit->fontMetrics().lineSpacing() + 12);
  form_->addRow(label, edit);
  return edit;
}

QPlainTextEdit* StepForm::addWords(const char* name, const QString& label, int lines, std::string StepWords::* member,
                                   Field field) {
  QPlainTextEdit* edit = addBox(name, label, lines);
  connect(edit, &QPlainTextEdit::textChanged, this, [=, this] {
    editStep(field, [&](LessonStep& step) {
      StepWords& words = language().empty() ? step : step.translations[language()];
      words.*member = edit->toPlainText().trimmed().toStdString();
    });
  });
  updaters_.emplace_back([=, this](const LessonStep& shown) {
    showText(*edit, wordsIn(shown, language()).*member);
    edit->setPlaceholderText(language().empty() ? QString() : qstr(shown.*member));
  });
  return edit;
}

QPlainTextEdit* StepForm::addValue(const char* name, const QString& label, const QString& example,
                                   std::string LessonStep::* member, Field field, int lines) {
  QPlainTextEdit* edit = addBox(name, label, lines);
  edit->setPlaceholderText(example);
  connect(edit, &QPlainTextEdit::textChanged, this, [=, this] {
    editStep(field, [&](LessonStep& step) { step.*member = edit->toPlainText().trimmed().toStdString(); });
  });
  updaters_.emplace_back([=](const LessonStep& shown) { showText(*edit, shown.*member); });
  return edit;
}

void StepForm::addChoices() {
  auto* list = new ChoiceList;
  form_->addRow(qsay("Choices; mark the answer"), list);
  offerIf(list, [this](const LessonStep& step) { return language().empty() || !step.choices.empty(); });
  connect(list, &ChoiceList::edited, this, [this, list] {
    editStep(Field::Choices, [&](LessonStep& step) {
      if (!language().empty()) {
        step.translations[language()].choices = list->translations();
        return;
      }
      const auto [choices, answer] = list->choices();
      // Marking another answer must not put a translation in place of the file's words.
      if (choices != asShown(step).choices) replaceChoices(step, choices);
      step.answer = answer;
    });
  });
  updaters_.emplace_back([this, list](const LessonStep& shown) {
    language().empty() ? list->setChoices(shown.choices, shown.answer)
                       : list->translate(shown.choices, shown.answer, wordsIn(shown, language()).choices);
  });
}

void StepForm::offerIf(QWidget* row, const std::function<bool(const LessonStep&)>& wanted) {
  updaters_.emplace_back([=, this](const LessonStep& shown) { form_->setRowVisible(row, wanted(shown)); });
}

void StepForm::editStep(Field field, const std::function<void(LessonStep&)>& change) {
  if (following_ || document_.step() == nullptr) return;
  LessonStep step = *document_.step();
  change(step);
  const QScopedValueRollback typing(typing_, true);
  document_.editStep(step, field);
}

void StepForm::follow() {
  // Rewriting a field while it is typed in would move the cursor.
  if (typing_) return;
  const QScopedValueRollback guard(following_, true);
  setEnabled(document_.step() != nullptr);
  const LessonStep shown = document_.step() != nullptr ? asShown(*document_.step()) : LessonStep();
  for (const auto& update : updaters_) update(shown);
}

}  // namespace wb
