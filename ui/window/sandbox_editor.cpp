#include "ui/window/sandbox_editor.h"

#include <QtWidgets>

#include "gpu/platform/host.h"
#include "ui/figure/language.h"
#include "ui/widgets/code_pane.h"
#include "ui/widgets/dialogs.h"

namespace wb {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 7> kExamples{
    {{"pipeline", phrase("A pipeline of three chunks")},
     {"default-stream", phrase("A kernel in the default stream")},
     {"pageable", phrase("A pageable download")},
     {"fork-join", phrase("Fork and join")},
     {"free-in-loop", phrase("A free in a loop")},
     {"full-kernels", phrase("A small kernel behind full ones")},
     {"queues", phrase("Nine streams, eight queues")}}};

QString exampleText(const char* name) {
  return qstr(readFile(installedPath(fmt::format("share/warpboard/scenarios/{}.scenario", name)), kMiB));
}

}  // namespace

SandboxEditor::SandboxEditor(Session& session, FigureView& figure, QWidget* parent)
    : QWidget(parent), session_(session), editor_(new CodePane), verdict_(plainLabel()) {
  auto* examples = new QComboBox;
  examples->setPlaceholderText(qsay("Examples"));
  examples->setAccessibleName(qsay("Examples"));
  for (const auto& [file, label] : kExamples) examples->addItem(qstr(translated(label)));
  editor_->setObjectName("scenario");
  editor_->setAccessibleName(qsay("Scenario"));
  editor_->setPlainText(QSettings().value("sandbox", exampleText(kExamples[0].first)).toString());
  verdict_->setObjectName("scenarioVerdict");
  verdict_->setWordWrap(true);
  verdict_->setMargin(4);
  verdict_->setStyleSheet("color: " + Theme::light()[Ink::Bad].name());
  verdict_->hide();
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 4, 0, 0);
  column->addWidget(examples);
  column->addWidget(editor_, 1);
  column->addWidget(verdict_);

  connect(examples, &QComboBox::activated, this, [this, examples](int index) {
    replaceText(exampleText(kExamples.at(index).first));
    examples->setCurrentIndex(-1);
  });
  connect(editor_, &QPlainTextEdit::textChanged, this, &SandboxEditor::textEdited);
  connect(editor_, &CodePane::lineChosen, &figure, &FigureView::markLine);
  connect(&figure, &FigureView::linesRunning, editor_, &CodePane::lightLines);
  connect(&figure, &FigureView::selectionChanged, this, [this, &figure] {
    const auto [entry, span] = figure.selection();
    editor_->setTheme(*figure.scene().theme);
    editor_->lightLines(entry != nullptr ? QList<int>{static_cast<int>(entry->variant->trace.spans[span].line)}
                                         : QList<int>());
  });
  connect(&session, &Session::inputChecked, this, [this](const QString& message, int line, int column) {
    if (session_.scenario() == nullptr) return;
    verdict_->setText(message);
    verdict_->setVisible(!message.isEmpty());
    editor_->markMistake(line, column);
  });
  const auto follow = [this] {
    const bool current = session_.scenario() != nullptr;
    setVisible(current);
    if (!current || session_.scenario()->text == editor_->toPlainText().toStdString()) return;
    const QSignalBlocker blocker(editor_);
    replaceText(qstr(session_.scenario()->text));
  };
  connect(&session, &Session::subjectChanged, this, follow);
  follow();
}

void SandboxEditor::activate() { session_.showScenario(editor_->toPlainText().toStdString()); }

void SandboxEditor::replaceText(const QString& text) {
  QTextCursor cursor(editor_->document());
  cursor.select(QTextCursor::Document);
  cursor.insertText(text);
}

void SandboxEditor::textEdited() {
  const QString text = editor_->toPlainText();
  if (session_.scenario() == nullptr || text.toStdString() == session_.scenario()->text) return;
  QSettings().setValue("sandbox", text);
  activate();
}

}  // namespace wb
