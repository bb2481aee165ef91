#pragma once

#include "gpu/engine/open.h"
#include "ui/window/command_menu.h"
#include "ui/window/window_parts.h"

namespace wb {

class LessonMenu;

/// Opening, tracing, saving and exporting.
class FileMenu : public CommandMenu {
 public:
  FileMenu(const WindowParts& parts, LessonMenu& lessons);
  /// Anything that openFile() knows, or a shipped lesson's id. A failure becomes a notice.
  void open(const std::string& path);

 private:
  [[nodiscard]] std::string askToOpen() const;
  [[nodiscard]] OpenedFile read(const std::string& path) const;
  void addDocumentCommands();
  void saveScenarioAs();
  void load(const std::string& path);
  void compareWith(const std::string& path);
  void saveResultAs();
  void traceAProgram();

  WindowParts parts_;
  LessonMenu& lessons_;
};

}  // namespace wb
