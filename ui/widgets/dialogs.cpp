#include "ui/widgets/dialogs.h"

#include <QtWidgets>

#include "gpu/platform/files.h"
#include "ui/figure/language.h"

namespace wb {

QLabel* plainLabel(const QString& text, QWidget* parent) {
  auto* label = new QLabel(parent);
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  return label;
}

QWidget* buttonFor(QAction* action, const QString& place) {
  auto* button = new QToolButton;
  button->setDefaultAction(action);
  button->setObjectName(action->objectName() + place + "Button");
  button->setAccessibleName(action->text());
  return button;
}

void showMessage(QWidget* parent, const QString& title, const QString& text) {
  QMessageBox box(QMessageBox::NoIcon, title, text, QMessageBox::Ok, parent);
  box.setTextFormat(Qt::PlainText);
  box.exec();
}

bool confirmForm(QDialog& dialog, QFormLayout* form) {
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  form->addRow(buttons);
  dialog.setMinimumWidth(460);
  return dialog.exec() == QDialog::Accepted;
}

std::string askSavePath(QWidget* parent, const QString& title, const QString& suggested, const QString& filter) {
  const QString folder = QSettings().value("folder").toString();
  QFileDialog dialog(parent, title, folder.isEmpty() || QFileInfo(folder).isWritable() ? folder : QDir::homePath(),
                     filter);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(QFileInfo(suggested).suffix());
  dialog.selectFile(suggested);
  if (dialog.exec() != QDialog::Accepted) return {};
  const QString chosen = dialog.selectedFiles().value(0);
  QSettings().setValue("folder", QFileInfo(chosen).absolutePath());
  // Qt takes the end of "week5.2" for an extension.
  if (QFileInfo(chosen).suffix().contains(QRegularExpression("^[A-Za-z]+$"))) return chosen.toStdString();
  const QString completed = chosen + "." + dialog.defaultSuffix();
  // Asking again, with the whole name, lets the dialog confirm the overwriting.
  return QFileInfo::exists(completed) ? askSavePath(parent, title, completed, filter) : completed.toStdString();
}

std::string askExportPath(QWidget* parent, const QString& suggested, const QString& format) {
  const std::string extension = extensionOf(suggested.toStdString());
  std::string path = askSavePath(parent, qsay("Export"), suggested, format + qstr(" (*" + extension + ")"));
  if (!path.empty() && extensionOf(path) != extension)
    throw InputError(say("Nothing was exported: the name must end in {}", extension));
  return path;
}

QString resultFilter() { return qsay("Warpboard files") + " (*.warpboard)"; }

QStringList recentFiles() { return QSettings().value("recent").toStringList(); }

void rememberFile(const std::string& path) {
  constexpr int mostRecent = 10;
  if (path.empty()) return;
  const QFileInfo file(qstr(path));
  QStringList recent = recentFiles();
  recent.removeAll(file.absoluteFilePath());
  recent.prepend(file.absoluteFilePath());
  QSettings settings;
  settings.setValue("recent", recent.mid(0, mostRecent));
  settings.setValue("folder", file.absolutePath());
}

std::optional<RunnerAddress> askRemoteGpu(QWidget* parent, const RunnerAddress& current) {
  QSettings settings;
  QDialog dialog(parent);
  dialog.setWindowTitle(qsay("Remote GPU"));
  auto* form = new QFormLayout(&dialog);
  auto* destination = new QLineEdit(current.sshDestination.empty() ? settings.value("sshDestination").toString()
                                                                   : qstr(current.sshDestination));
  auto* program = new QLineEdit(settings.value("remoteRunner", qstr(current.remoteProgram)).toString());
  destination->setPlaceholderText(qsay("user@host; empty for this machine"));
  form->addRow(qsay("ssh destination"), destination);
  form->addRow(qsay("Runner there"), program);
  QLabel* hint =
      plainLabel(qsay("Warpboard uses your own ssh client and configuration. Logging in must work without a prompt, "
                      "with a key or an agent."));
  hint->setWordWrap(true);
  form->addRow(hint);
  if (!confirmForm(dialog, form)) return std::nullopt;
  if (destination->text().trimmed().isEmpty()) return RunnerAddress();
  settings.setValue("sshDestination", destination->text().trimmed());
  settings.setValue("remoteRunner", program->text().trimmed());
  return RunnerAddress{destination->text().trimmed().toStdString(), program->text().trimmed().toStdString()};
}

std::optional<TraceRequest> askProgramToTrace(QWidget* parent) {
  QDialog dialog(parent);
  dialog.setWindowTitle(qsay("Trace a program"));
  auto* form = new QFormLayout(&dialog);
  auto* program = new QLineEdit(QSettings().value("tracedProgram").toString());
  auto* browse = new QPushButton(qsay("Choose a program…"));
  auto* arguments = new QLineEdit;
  auto* systemCalls = new QCheckBox(qsay("Add system calls (needs strace)"));
  browse->setAutoDefault(false);
  systemCalls->setEnabled(programIsInstalled("strace"));
  QObject::connect(browse, &QPushButton::clicked, [&] {
    if (const QString chosen = QFileDialog::getOpenFileName(&dialog); !chosen.isEmpty()) program->setText(chosen);
  });
  form->addRow(qsay("Program"), program);
  form->addRow({}, browse);
  form->addRow(qsay("Arguments"), arguments);
  form->addRow({}, systemCalls);
  if (!confirmForm(dialog, form) || program->text().trimmed().isEmpty()) return std::nullopt;
  QSettings().setValue("tracedProgram", program->text());
  TraceRequest request{{program->text().trimmed().toStdString()}, systemCalls->isChecked()};
  for (const QString& word : QProcess::splitCommand(arguments->text())) request.arguments.push_back(word.toStdString());
  return request;
}

}  // namespace wb
