#pragma once

#include <QLabel>

#include "gpu/protocol/client.h"

class QDialog;
class QFormLayout;

namespace wb {

/// A label that never reads its text as markup.
QLabel* plainLabel(const QString& text = {}, QWidget* parent = nullptr);
/// Its object name is the action's, with `place` and "Button".
QWidget* buttonFor(QAction* action, const QString& place = {});
void showMessage(QWidget* parent, const QString& title, const QString& text);
/// Adds OK and Cancel under a form, and runs the dialog.
bool confirmForm(QDialog& dialog, QFormLayout* form);

/// Empty when the user gave up. `filter` is like "Pictures (*.png)"; `suggested`'s extension is added if none is typed.
std::string askSavePath(QWidget* parent, const QString& title, const QString& suggested, const QString& filter);
/// The same for an export that has one format. Throws InputError for any extension but `suggested`'s.
std::string askExportPath(QWidget* parent, const QString& suggested, const QString& format);
/// The filter for .warpboard files.
QString resultFilter();
/// Puts a file first among the recent ones, and makes its folder the one where dialogs start.
void rememberFile(const std::string& path);
QStringList recentFiles();

std::optional<RunnerAddress> askRemoteGpu(QWidget* parent, const RunnerAddress& current);

struct TraceRequest {
  std::vector<std::string> arguments;
  bool systemCalls = false;
};
std::optional<TraceRequest> askProgramToTrace(QWidget* parent);

}  // namespace wb
