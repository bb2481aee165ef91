#pragma once

#include "ui/window/command_menu.h"

namespace wb {

class HelpMenu : public CommandMenu {
 public:
  HelpMenu(QWidget& window, Notices& notices);
};

}  // namespace wb
