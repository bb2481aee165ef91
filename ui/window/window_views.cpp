// MainWindow's View, Run and Help menus.
#include <QtWidgets>

#include "gpu/scenario/calibrate.h"
#include "ui/figure/figure_view.h"
#include "ui/language.h"
#include "ui/window/catalogue_list.h"
#include "ui/window/dialogs.h"
#include "ui/window/main_window.h"

namespace wb {

void MainWindow::addViewMenu() {
  QMenu* menu = menuBar()->addMenu(qsay("&View"));
  const auto addOption = [&](const char* name, const QString& text, const char* keys, bool ViewOptions::* option) {
    addToggle(menu, name, text, QKeySequence(keys), options_.*option, [this, option](bool on) {
      options_.*option = on;
      showResult(true);
    });
  };
  addCommand(menu, "find", qsay("Search experiments"), QKeySequence::Find, [this] { catalogue_->focusSearch(); });
  addCommand(menu, "focusPicture", qsay("Go to the picture"), Qt::Key_F6, [this] { figure_->setFocus(); });
  addCommand(menu, "nextPicture", qsay("Next picture"), QKeySequence("Ctrl+Tab"),
             [this] { pictures_->setCurrentIndex((pictures_->currentIndex() + 1) % pictures_->count()); });
  addCommand(menu, "fit", qsay("Fit"), QKeySequence("Ctrl+0"), [this] { figure_->fit(); });
  addCommand(menu, "play", qsay("Play"), QKeySequence("Ctrl+Space"), [this] { figure_->play(); });
  menu->addSeparator();
  addToggle(menu, "engines", qsay("Lanes by engine"), QKeySequence("Ctrl+1"), options_.lanes == LaneMode::Engines,
            [this](bool on) {
              options_.lanes = on ? LaneMode::Engines : LaneMode::Streams;
              showResult(true);
            });
  addOption("arrows", qsay("Arrows from calls"), "Ctrl+2", &ViewOptions::arrows);
  addOption("overlap", qsay("Shade overlap"), "Ctrl+3", &ViewOptions::overlap);
  addOption("criticalPath", qsay("Critical path"), "Ctrl+4", &ViewOptions::criticalPath);
  addOption("callouts", qsay("Call-outs"), "Ctrl+5", &ViewOptions::callouts);
  menu->addSeparator();
  addToggle(menu, "dark", qsay("Dark theme"), QKeySequence("Ctrl+D"), theme_->dark,
            [this](bool dark) { setTheme(dark ? Theme::night() : Theme::light()); });
  QMenu* languages = menu->addMenu("Language / 语言");
  for (const auto& [code, name] : {std::pair{"en", "English"}, {"zh_CN", "简体中文"}}) {
    addToggle(languages, code, name, {}, currentLanguage() == code, [this, code = std::string(code)](bool /*on*/) {
      setLanguage(code);
      QSettings().setValue("language", qstr(code));
      // Later, since the menu that is calling is about to be replaced.
      QTimer::singleShot(0, this, [this] {
        saveLayout();
        build();
        session_.refresh();
      });
    });
  }
}

void MainWindow::addRunMenu() {
  QMenu* menu = menuBar()->addMenu(qsay("&Run"));
  run_ = addCommand(menu, "run", qsay("Run"), QKeySequence("Ctrl+R"), [this] { session_.run(); });
  cancel_ = addCommand(menu, "cancel", qsay("Cancel"), Qt::Key_Escape, [this] { session_.cancel(); });
  pin_ = addToggle(menu, "pin", qsay("Pin"), QKeySequence("Ctrl+P"), false,
                   [this](bool on) { session_.setBaseline(on ? session_.result() : nullptr); });
  pin_->setToolTip(qsay("Keep this result as a baseline on the same axis"));

  QMenu* source = menu->addMenu(qsay("Source of results"));
  source_->setMenu(source);
  QAction* recorded = addToggle(source, "recorded", qsay("Use recordings"), {}, false,
                                [this](bool on) { session_.preferRecordings(on); });
  QMenu* gpus = source->addMenu("GPU");
  QMenu* clocks = source->addMenu(qsay("Clock"));
  auto* clockGroup = new QActionGroup(clocks);
  for (const auto& [name, clock] : {std::pair<const char*, std::optional<Clock>>{"automaticClock", {}},
                                    {"activity", Clock::Activity},
                                    {"events", Clock::Events},
                                    {"stamps", Clock::Stamps}}) {
    clockGroup->addAction(addToggle(clocks, name, clock ? qstr(nameOf(*clock)) : qsay("Automatic"), {},
                                    session_.clock() == clock,
                                    [this, clock = clock](bool /*on*/) { session_.setClock(clock); }));
  }
  addCommand(source, "remote", qsay("Remote GPU…"), {}, [this] {
    if (const std::optional<RunnerAddress> address = askRemoteGpu(this, session_.address()))
      session_.connectTo(*address);
  });
  QAction* why = addCommand(source, "whyOffline", qsay("Why is there no live GPU?"), {}, [this] {
    showNotice(session_.problem() + ". " +
               qsay("Live runs need an NVIDIA GPU and its driver, here or on a machine that ssh can reach."));
  });
  connect(source, &QMenu::aboutToShow, gpus, [this, recorded, gpus, clocks, why] {
    const bool ready = session_.link() == Session::Link::Ready;
    recorded->setChecked(!session_.live());
    recorded->setEnabled(ready);
    clocks->setEnabled(ready);
    gpus->setEnabled(ready);
    why->setVisible(session_.link() == Session::Link::Offline);
    gpus->clear();
    for (int i = 0; i < std::ssize(session_.gpus()); ++i) {
      addToggle(gpus, "gpu", qstr(fmt::format("{}: {}", i, shortened(session_.gpus()[i]))), {},
                session_.address().gpu == i, [this, i](bool /*on*/) {
                  RunnerAddress address = session_.address();
                  address.gpu = i;
                  session_.connectTo(address);
                });
    }
  });
}

void MainWindow::calibrateGpu() {
  GpuProfile profile;
  RunnerClient runner(session_.address().command(false));
  runWithProgress(this, qsay("Measuring"), [&](const Monitor& monitor) { profile = calibrate(runner, monitor); });
  session_.setProfile(profile);
}

void MainWindow::addHelpMenu() {
  QMenu* menu = menuBar()->addMenu(qsay("&Help"));
  addCommand(menu, "keys", qsay("Keys and mouse"), Qt::Key_F1, [this] {
    showMessage(this, qsay("Keys and mouse"),
                qsay("In the picture (F6):\nWheel, + and −: zoom. Ctrl+wheel, [ and ]: zoom the lanes.\nDrag, A and D, "
                     "Shift+arrows: pan. Double click, 0: fit.\n"
                     "Click, arrows: choose a span and see why it waited.\nShift+drag, M: ruler. Space: play. Up and "
                     "down: step through a diagram.") +
                    "\n\n" + qsay("While presenting (F5):\nPage Down, Page Up and the arrows: forward and back.") +
                    "\n" +
                    qsay("Keys: 1–6 the room's choice · P play · K controls · C code · V next picture · W why · N "
                         "notes · B blank · Esc end"));
  });
  addCommand(menu, "about", qsay("About Warpboard"), {}, [this] {
    showMessage(this, qsay("About Warpboard"),
                qsay("Warpboard {}\n\nIts source is under the MIT licence. This program links QCustomPlot, and so is "
                     "distributed under the GNU GPL, version 3, without any warranty. "
                     "The Chinese translation was written by a language model.",
                     protocolVersion()));
  });
}

}  // namespace wb
