#include "ui/lecture/lesson_editor.h"

#include <QtWidgets>

#include "ui/figure/language.h"
#include "ui/lecture/choice_list.h"
#include "ui/lecture/show_step.h"
#include "ui/widgets/dialogs.h"

namespace wb {

using Field = LessonDocument::Field;

LessonEditor::LessonEditor(LessonDocument& document, Engine& engine, QWidget* parent)
    : QWidget(parent),
      document_(document),
      title_(new QLineEdit),
      steps_(new QListWidget),
      progress_(new QProgressBar),
      flawsLabel_(plainLabel()),
      checker_(engine, lessonProfile()) {
  setObjectName("lessonEditor");
  title_->setObjectName("lessonTitle");
  title_->setAccessibleName(qsay("Lesson title"));
  title_->setFont(interfaceFont(14, QFont::DemiBold));
  steps_->setObjectName("steps");
  steps_->setAccessibleName(qsay("Steps"));
  steps_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  progress_->setAccessibleName(qsay("Checking the lesson"));
  progress_->setTextVisible(false);
  progress_->setFixedHeight(3);
  flawsLabel_->setObjectName("banner");
  flawsLabel_->setAccessibleName(qsay("Mistakes in this step"));
  flawsLabel_->setWordWrap(true);
  flawsLabel_->setMargin(4);
  flawsLabel_->setAlignment(Qt::AlignTop);
  flawsLabel_->setMaximumHeight(6 * fontMetrics().lineSpacing());
  // The fields scroll, so that the window still fits a small screen.
  auto* fields = new QScrollArea;
  fields->setWidgetResizable(true);
  fields->setFrameShape(QFrame::NoFrame);
  fields->setFocusPolicy(Qt::NoFocus);
  fields->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  fields->setWidget(form_ = stepForm());
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(6, 6, 6, 6);
  column->setSpacing(4);
  column->addWidget(title_);
  column->addWidget(steps_, 1);
  column->addWidget(progress_);
  column->addWidget(fields, 3);
  column->addWidget(flawsLabel_);
  for (QWidget* field : findChildren<QLineEdit*>()) field->installEventFilter(this);

  connect(title_, &QLineEdit::textEdited, this, [this](const QString& text) {
    const QScopedValueRollback typing(typing_, true);
    document_.setTitle(text.trimmed().toStdString());
  });
  connect(steps_, &QListWidget::currentRowChanged, this, [this](int row) {
    if (following_ || row < 0) return;
    document_.chooseStep(row);
    emit stepChosen();
  });
  connect(steps_, &QListWidget::itemClicked, this, &LessonEditor::stepChosen);
  connect(&document, &Document::replaced, this, [this] { flaws_.clear(); });
  connect(&document, &Document::changed, this, &LessonEditor::follow);
  follow();
}

QWidget* LessonEditor::stepForm() {
  auto* page = new QWidget;
  auto* form = new QFormLayout(page);
  form->setContentsMargins({});
  form->setRowWrapPolicy(QFormLayout::WrapAllRows);
  form->setVerticalSpacing(2);
  addTextField(form, "stepTitle", qsay("Title"), 1, &LessonStep::title, Field::Title);
  addTextField(form, "question", qsay("Question"), 3, &LessonStep::question, Field::Question);
  addChoices(form);
  addTextField(form, "expectation", qsay("The answer holds if"), 1, &LessonStep::expectation, Field::Expectation);
  addTextField(form, "explanation", qsay("Explanation; {{key}} quotes a figure"), 4, &LessonStep::explanation,
               Field::Explanation);
  addTextField(form, "speakerNotes", qsay("Speaker notes"), 2, &LessonStep::notes, Field::Notes);
  page->findChild<QPlainTextEdit*>("expectation")->setPlaceholderText("1.5 < speedup < 2.5");
  page->setMinimumWidth(1);  // A long label is cut before a field is.
  return page;
}

void LessonEditor::addButtons(const QList<QAction*>& actions) {
  auto* row = new QHBoxLayout;
  row->setSpacing(2);
  for (QAction* action : actions) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->text());
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    button->setMinimumWidth(std::min(44, button->sizeHint().width()));  // For a small screen.
    row->addWidget(button);
  }
  auto* column = dynamic_cast<QVBoxLayout*>(layout());
  column->insertLayout(column->indexOf(steps_), row);
}

void LessonEditor::addTextField(QFormLayout* form, const char* name, const QString& label, int lines,
                                std::string LessonStep::* member, Field field) {
  auto* edit = new QPlainTextEdit;
  edit->setObjectName(name);
  edit->setAccessibleName(label);
  edit->setTabChangesFocus(true);
  edit->setUndoRedoEnabled(false);  // The lesson's own history covers typing.
  edit->installEventFilter(this);
  edit->setFixedHeight(lines * edit->fontMetrics().lineSpacing() + 12);
  form->addRow(label, edit);
  connect(edit, &QPlainTextEdit::textChanged, this, [=, this] {
    editStep(field, [&](LessonStep& step) { step.*member = edit->toPlainText().trimmed().toStdString(); });
  });
  updaters_.emplace_back([edit, member](const LessonStep& shown) {
    if (edit->toPlainText().trimmed() != qstr(shown.*member)) edit->setPlainText(qstr(shown.*member));
  });
}

void LessonEditor::addChoices(QFormLayout* form) {
  auto* list = new ChoiceList;
  form->addRow(qsay("Choices; mark the answer"), list);
  connect(list, &ChoiceList::edited, this, [this, list] {
    editStep(Field::Choices, [&](LessonStep& step) {
      const auto [choices, answer] = list->choices();
      // Marking another answer must not put a translation in place of the file's words.
      if (choices != asShown(step).choices) step.choices = choices;
      step.answer = answer;
    });
  });
  updaters_.emplace_back([list](const LessonStep& shown) { list->setChoices(shown.choices, shown.answer); });
}

void LessonEditor::editStep(Field field, const std::function<void(LessonStep&)>& change) {
  if (following_ || document_.step() == nullptr) return;
  LessonStep step = *document_.step();
  change(step);
  const QScopedValueRollback typing(typing_, true);
  document_.editStep(step, field);
}

bool LessonEditor::eventFilter(QObject* watched, QEvent* event) {
  // A text field would keep Undo and Redo for itself.
  const auto* key = event->type() == QEvent::ShortcutOverride ? dynamic_cast<QKeyEvent*>(event) : nullptr;
  return (key != nullptr && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) ||
         QWidget::eventFilter(watched, event);
}

void LessonEditor::focusSteps() { steps_->setFocus(); }

void LessonEditor::follow() {
  setVisible(document_.isOpen());
  listSteps();
  if (document_.isOpen()) check();
  // Rewriting a field while it is typed in would move the cursor.
  if (typing_) return;
  const QScopedValueRollback guard(following_, true);
  if (const QString title = qstr(titleAsShown(document_.lesson())); title != title_->text().trimmed())
    title_->setText(title);
  form_->setEnabled(document_.step() != nullptr);
  const LessonStep shown = document_.step() != nullptr ? asShown(*document_.step()) : LessonStep();
  for (const auto& update : updaters_) update(shown);
}

void LessonEditor::listSteps() {
  const QScopedValueRollback guard(following_, true);
  const std::vector<LessonStep>& steps = document_.lesson().steps;
  flaws_.resize(steps.size());
  while (steps_->count() > std::ssize(steps)) delete steps_->takeItem(steps_->count() - 1);
  for (int i = 0; i < std::ssize(steps); ++i) {
    if (i == steps_->count()) steps_->addItem(QString());
    steps_->item(i)->setText(
        qstr(fmt::format("{}{}. {}", flaws_[i].empty() ? "" : "⚠ ", i + 1, shortened(asShown(steps[i]).title, 200))));
  }
  steps_->setCurrentRow(document_.stepIndex());
  QStringList causes;
  if (document_.step() != nullptr) {
    for (const StepFlaw& flaw : flaws_[document_.stepIndex()])
      causes.append(qstr(fmt::format("{}: {}", flaw.key, flaw.cause)));
  }
  flawsLabel_->setText(causes.join('\n'));
  flawsLabel_->setVisible(!causes.isEmpty());
}

void LessonEditor::check() {
  checking_.start(
      {.work =
           [this, lesson = document_.lesson()](const Monitor& monitor, const Job::Deliver& deliver) {
             deliver([this, flaws = checker_.check(lesson, monitor)] {
               flaws_ = flaws;
               listSteps();
             });
           },
       .onProgress = [this](double done) { progress_->setValue(static_cast<int>(100 * done)); },
       .onEnd = [this](const std::exception_ptr& /*failure*/, bool /*cancelled*/) { progress_->setValue(0); }});
}

}  // namespace wb
