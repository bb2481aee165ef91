#include "ui/window/help_menu.h"

#include "gpu/engine/version.h"
#include "ui/figure/language.h"
#include "ui/widgets/dialogs.h"

namespace wb {

HelpMenu::HelpMenu(QWidget& window, Notices& notices) : CommandMenu(qsay("&Help"), notices, &window) {
  addCommand("keys", qsay("Keys and mouse"), Qt::Key_F1, [&window] {
    showMessage(&window, qsay("Keys and mouse"),
                qsay("In the picture (F6):\nWheel, + and −: zoom. Ctrl+wheel, [ and ]: zoom the lanes.\nDrag, A and D, "
                     "Shift+arrows: pan. Double click, 0: fit.\n"
                     "Click, arrows: choose a span and see why it waited.\nShift+drag, M: ruler. Space: play. Up and "
                     "down: step through a diagram.") +
                    "\n\n" + qsay("While presenting (F5):\nPage Down, Page Up and the arrows: forward and back.") +
                    "\n" +
                    qsay("Keys: 1–6 the room's choice · P play · K controls · C code · V next picture · W why · N "
                         "notes · B blank · Esc end"));
  });
  addCommand("about", qsay("About Warpboard"), {}, [&window] {
    showMessage(&window, qsay("About Warpboard"),
                qsay("Warpboard {}\n\nIts source is under the MIT licence. This program links QCustomPlot and "
                     "QScintilla, and so is "
                     "distributed under the GNU GPL, version 3, without any warranty. "
                     "The Chinese translation was written by a language model.",
                     version()));
  });
}

}  // namespace wb
