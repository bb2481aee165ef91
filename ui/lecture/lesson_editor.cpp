#include "ui/lecture/lesson_editor.h"

#include <QtWidgets>

#include "ui/figure/language.h"
#include "ui/figure/theme.h"

namespace wb {
namespace {

QString choicesOf(const LessonStep& step) {
  QStringList lines;
  for (int i = 0; i < std::ssize(step.choices); ++i)
    lines.append((i == step.answer ? "* " : "") + qstr(translated(step.choices[i])));
  return lines.join('\n');
}

void setChoices(LessonStep& step, const QString& text) {
  step.choices.clear();
  step.answer = -1;
  for (const QString& line : text.split('\n')) {
    const QString choice = line.trimmed();
    if (choice.isEmpty()) continue;
    const bool starred = choice.startsWith('*') && step.answer < 0;
    if (starred) step.answer = static_cast<int>(step.choices.size());
    step.choices.push_back(choice.mid(starred ? 1 : 0).trimmed().toStdString());
  }
}

}  // namespace

LessonEditor::LessonEditor(LessonDocument& document, QWidget* parent)
    : QWidget(parent), document_(document), steps_(new QListWidget) {
  setObjectName("lessonEditor");
  auto* title = new QLineEdit;
  title->setObjectName("lessonTitle");
  title->setAccessibleName(qsay("Lesson title"));
  title->setFont(interfaceFont(14, QFont::DemiBold));
  steps_->setObjectName("steps");
  steps_->setAccessibleName(qsay("Steps"));
  steps_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  auto* form = new QFormLayout;
  form->setRowWrapPolicy(QFormLayout::WrapAllRows);
  form->setVerticalSpacing(2);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(6, 6, 6, 6);
  column->setSpacing(4);
  column->addWidget(title);
  column->addWidget(steps_, 1);
  column->addLayout(form);

  const auto addText = [&](const QString& label, int lines, std::string LessonStep::* member) {
    addTextField(
        form, label, lines, [member](const LessonStep& step) { return qstr(translated(step.*member)); },
        [member](LessonStep& step, const QString& text) { step.*member = text.trimmed().toStdString(); });
  };
  addText(qsay("Title"), 1, &LessonStep::title);
  addText(qsay("Question"), 2, &LessonStep::question);
  addTextField(form, qsay("Choices, one per line; * marks the answer"), 3, choicesOf, setChoices);
  addText(qsay("Explanation; {{key}} quotes a figure from Numbers"), 3, &LessonStep::explanation);
  addText(qsay("Speaker notes"), 2, &LessonStep::notes);

  connect(title, &QLineEdit::textEdited, this, [this](const QString& text) {
    Lesson changed = document_.lesson();
    changed.title = text.trimmed().toStdString();
    const QScopedValueRollback typing(typing_, true);
    document_.edit(changed, document_.step(), 0);
  });
  updaters_.emplace_back(
      [this, title](const LessonStep& /*step*/) { title->setText(qstr(translated(document_.lesson().title))); });
  connect(steps_, &QListWidget::currentRowChanged, this, [this](int row) {
    if (following_ || row < 0) return;
    document_.setStep(row);
    emit stepChosen();
  });
  connect(steps_, &QListWidget::itemClicked, this, &LessonEditor::stepChosen);
  connect(&document, &LessonDocument::changed, this, &LessonEditor::follow);
  follow();
}

void LessonEditor::addButtons(const QList<QAction*>& actions) {
  auto* row = new QHBoxLayout;
  row->setSpacing(2);
  for (QAction* action : actions) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->text());
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    row->addWidget(button);
  }
  auto* column = dynamic_cast<QVBoxLayout*>(layout());
  column->insertLayout(column->indexOf(steps_), row);
}

void LessonEditor::addTextField(QFormLayout* form, const QString& label, int lines,
                                const std::function<QString(const LessonStep&)>& read,
                                const std::function<void(LessonStep&, const QString&)>& write) {
  auto* edit = new QPlainTextEdit;
  edit->setAccessibleName(label);
  edit->setTabChangesFocus(true);
  edit->setUndoRedoEnabled(false);  // The lesson's own history covers typing.
  edit->installEventFilter(this);
  edit->setFixedHeight(lines * edit->fontMetrics().lineSpacing() + 12);
  form->addRow(label, edit);
  const int field = form->rowCount();
  connect(edit, &QPlainTextEdit::textChanged, this, [this, edit, write, field] {
    if (following_ || document_.step() < 0) return;
    Lesson changed = document_.lesson();
    write(changed.steps[document_.step()], edit->toPlainText());
    const QScopedValueRollback typing(typing_, true);
    document_.edit(changed, document_.step(), field);
  });
  updaters_.emplace_back([this, edit, read](const LessonStep& step) {
    edit->setEnabled(document_.step() >= 0);
    edit->setPlainText(read(step));
  });
}

bool LessonEditor::eventFilter(QObject* watched, QEvent* event) {
  // A text field would keep Undo and Redo for itself.
  const auto* key = event->type() == QEvent::ShortcutOverride ? dynamic_cast<QKeyEvent*>(event) : nullptr;
  return (key != nullptr && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) ||
         QWidget::eventFilter(watched, event);
}

void LessonEditor::moveStep(int distance) {
  Lesson changed = document_.lesson();
  const int target = document_.step() + distance;
  if (document_.step() < 0 || target < 0 || target >= std::ssize(changed.steps)) return;
  std::swap(changed.steps[document_.step()], changed.steps[target]);
  document_.edit(changed, target);
}

void LessonEditor::removeStep() {
  if (document_.step() < 0) return;
  Lesson changed = document_.lesson();
  changed.steps.erase(changed.steps.begin() + document_.step());
  document_.edit(changed, document_.step());
}

void LessonEditor::focusSteps() { steps_->setFocus(); }

void LessonEditor::follow() {
  const QScopedValueRollback guard(following_, true);
  setVisible(document_.isOpen());
  const std::vector<LessonStep>& steps = document_.lesson().steps;
  while (steps_->count() > std::ssize(steps)) delete steps_->takeItem(steps_->count() - 1);
  for (int i = 0; i < std::ssize(steps); ++i) {
    if (i == steps_->count()) steps_->addItem(QString());
    steps_->item(i)->setText(qstr(fmt::format("{}. {}", i + 1, shortened(translated(steps[i].title), 200))));
  }
  steps_->setCurrentRow(document_.step());
  // Rewriting a field while it is typed in would move the cursor.
  if (typing_) return;
  for (const auto& update : updaters_) update(document_.step() < 0 ? LessonStep() : steps[document_.step()]);
}

}  // namespace wb
