#include "ui/window/main_window.h"

#include <QtWidgets>

#include "ui/language.h"
#include "ui/lecture/lesson_editor.h"
#include "ui/lecture/presenter.h"
#include "ui/window/catalogue_list.h"
#include "ui/window/controls_panel.h"
#include "ui/window/dialogs.h"
#include "ui/window/inspector.h"
#include "ui/window/sandbox_editor.h"

namespace wb {
namespace {

/// The pane with size 0 takes whatever is left.
QSplitter* split(const char* name, Qt::Orientation orientation, const std::vector<std::pair<QWidget*, int>>& panes,
                 int whole) {
  auto* splitter = new QSplitter(orientation);
  splitter->setObjectName(name);
  splitter->setHandleWidth(1);
  splitter->setChildrenCollapsible(false);
  QList<int> sizes;
  for (const auto& [pane, size] : panes) {
    const bool hidden = pane->isHidden() && pane->testAttribute(Qt::WA_WState_ExplicitShowHide);
    splitter->addWidget(pane);
    splitter->setStretchFactor(splitter->count() - 1, size == 0 ? 1 : 0);
    sizes.append(size);
    whole -= hidden ? 0 : size;
  }
  sizes[sizes.indexOf(0)] = whole;
  splitter->setSizes(sizes);
  splitter->restoreState(QSettings().value(QString("layout/") + name).toByteArray());
  return splitter;
}

}  // namespace

MainWindow::MainWindow() {
  const QSettings settings;
  theme_ = settings.value("dark").toBool() ? &Theme::night() : &Theme::light();
  theme_->apply();
  setAcceptDrops(true);
  resize(1280, 720);
  restoreGeometry(settings.value("layout/window").toByteArray());
  connect(&session_, &Session::exhibitChanged, this, &MainWindow::showResult);
  connect(&session_, &Session::statusChanged, this, &MainWindow::showStatus);
  connect(&session_, &Session::subjectChanged, this, &MainWindow::showStatus);
  connect(&session_, &Session::notice, this, &MainWindow::showNotice);
  connect(&session_, &Session::progressed, this,
          [this](double fraction) { progress_->setValue(5 + static_cast<int>(95 * fraction)); });
  connect(&lesson_.history(), &QUndoStack::cleanChanged, this, [this](bool clean) { setWindowModified(!clean); });
  build();
  session_.showExperiment(experimentNamed("pipeline"));
  // After the first picture has been painted: starting CUDA takes a core for a while.
  QTimer::singleShot(0, this, [this] {
    if (session_.link() == Session::Link::Offline) session_.connectTo({});
  });
}

// The widgets refer to the session and the lesson, and so must go before those members do.
MainWindow::~MainWindow() {
  session_.disconnect();
  lesson_.history().disconnect();
  delete presenter_;
  delete centralWidget();
}

void MainWindow::build() {
  setWindowTitle("Warpboard[*]");
  menuBar()->clear();
  for (QMenu* menu : menuBar()->findChildren<QMenu*>(Qt::FindDirectChildrenOnly)) delete menu;
  delete centralWidget();

  figure_ = new FigureView;
  catalogue_ = new CatalogueList(session_);
  sandbox_ = new SandboxEditor(session_, *figure_);
  lessonEditor_ = new LessonEditor(lesson_);
  source_ = new QToolButton;
  auto* controls = new ControlsPanel(session_);
  addFileMenu();
  addViewMenu();
  addRunMenu();
  addLessonMenu();
  addHelpMenu();
  connect(catalogue_, &CatalogueList::sandboxChosen, sandbox_, &SandboxEditor::activate);
  connect(catalogue_, &CatalogueList::lessonChosen, this, [this](const QString& id) { open(id.toStdString()); });
  connect(lessonEditor_, &LessonEditor::stepChosen, this, &MainWindow::showLessonStep);
  connect(controls, &ControlsPanel::calibrationWanted, this, [this] { attempt([this] { calibrateGpu(); }); });

  constexpr int listWidth = 196;
  QSplitter* top = split("top", Qt::Horizontal, {{sandbox_, 350}, {buildStage(), 0}}, width() - listWidth);
  QSplitter* bottom =
      split("bottom", Qt::Horizontal, {{controls, 400}, {new Inspector(*figure_), 0}}, width() - listWidth);
  QSplitter* middle = split("middle", Qt::Vertical, {{top, 0}, {bottom, 168}}, height() - 24);
  setCentralWidget(
      split("outer", Qt::Horizontal, {{catalogue_, listWidth}, {middle, 0}, {lessonEditor_, 300}}, width()));
  showStatus();
}

QWidget* MainWindow::buildStage() {
  pictures_ = new QTabBar;
  pictures_->setObjectName("pictures");
  pictures_->setAccessibleName(qsay("Pictures"));
  pictures_->setDrawBase(false);
  pictures_->setExpanding(false);
  connect(pictures_, &QTabBar::currentChanged, this, [this](int index) {
    picture_ = session_.exhibit()->presentation.pictures.at(index).key;
    showResult(false);
  });
  source_->setObjectName("source");
  source_->setAccessibleName(qsay("Source of results"));
  source_->setPopupMode(QToolButton::InstantPopup);
  source_->setAutoRaise(true);
  auto* bar = new QHBoxLayout;
  bar->setContentsMargins(6, 2, 6, 0);
  bar->setSpacing(4);
  bar->addWidget(pictures_, 1);
  bar->addWidget(source_);
  for (QAction* action : {run_, cancel_, pin_, export_}) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(action->objectName() + "Button");
    button->setAccessibleName(action->text());
    bar->addWidget(button);
  }
  progress_ = new QProgressBar;
  progress_->setAccessibleName(qsay("Progress"));
  progress_->setTextVisible(false);
  progress_->setFixedHeight(3);

  banner_ = new QFrame;
  banner_->setObjectName("banner");
  notice_ = plainLabel();
  notice_->setObjectName("notice");
  notice_->setWordWrap(true);
  notice_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  auto* dismiss = new QPushButton(qsay("Dismiss"));
  connect(dismiss, &QPushButton::clicked, banner_, &QWidget::hide);
  auto* row = new QHBoxLayout(banner_);
  row->setContentsMargins(10, 4, 6, 4);
  row->addWidget(notice_, 1);
  row->addWidget(dismiss);

  auto* stage = new QWidget;
  auto* column = new QVBoxLayout(stage);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addLayout(bar);
  column->addWidget(progress_);
  column->addWidget(banner_);
  column->addWidget(figure_, 1);
  banner_->hide();
  return stage;
}

void MainWindow::showResult(bool keepView) {
  // While presenting, nobody sees this window; it catches up afterwards.
  if (!session_.exhibit() || presenter_ != nullptr) return;
  const Presentation& shown = session_.exhibit()->presentation;
  const Scene before = figure_->scene();
  if (before.exhibit && before.exhibit->presentation.result().experiment != shown.result().experiment) picture_.clear();
  const size_t picture = shown.pictureIndexOrFirst(picture_);
  {
    const QSignalBlocker blocker(pictures_);
    while (pictures_->count() > std::ssize(shown.pictures)) pictures_->removeTab(0);
    for (int i = 0; i < std::ssize(shown.pictures); ++i) {
      if (i == pictures_->count()) pictures_->addTab({});
      pictures_->setTabText(i, qstr(shown.pictures[i].name));
    }
    pictures_->setCurrentIndex(static_cast<int>(picture));
  }
  figure_->setScene({session_.exhibit(), picture, theme_, options_}, keepView);
}

void MainWindow::showStatus() {
  const bool ready = session_.link() == Session::Link::Ready;
  const std::string gpu =
      ready ? session_.gpus().at(std::min<size_t>(session_.address().gpu, session_.gpus().size() - 1)) : "";
  const QString where = session_.link() == Session::Link::Connecting ? qsay("Looking for a GPU…")
                        : session_.live()                            ? qsay("Live on {}", shortened(gpu, 30))
                                                                     : qsay("Recordings");
  source_->setText((session_.live() ? "● " : "○ ") + QString(where).replace('&', "&&") + "  ");
  run_->setEnabled(session_.subject() != Session::Subject::File);
  cancel_->setEnabled(session_.busy());
  pin_->setChecked(session_.baseline() != nullptr);
  progress_->setValue(session_.busy() ? 5 : 0);
}

void MainWindow::showNotice(const QString& message) {
  notice_->setText(qstr(message.left(1200).toStdString()));
  banner_->show();
}

void MainWindow::setTheme(const Theme& theme) {
  theme_ = &theme;
  QSettings().setValue("dark", theme.dark);
  theme.apply();
  showResult(true);
}

bool MainWindow::attempt(const std::function<void()>& command) try {
  banner_->hide();
  command();
  return true;
} catch (const Cancelled&) {
  return false;
} catch (const std::exception& error) {
  showNotice(qstr(error.what()));
  return false;
}

QAction* MainWindow::addCommand(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                                const std::function<void()>& command) {
  QAction* action = menu->addAction(text, keys, this, [this, command] { attempt(command); });
  action->setObjectName(name);
  return action;
}

QAction* MainWindow::addToggle(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys, bool on,
                               const std::function<void(bool)>& command) {
  QAction* action =
      menu->addAction(text, keys, this, [this, command](bool checked) { attempt([&] { command(checked); }); });
  action->setObjectName(name);
  action->setCheckable(true);
  action->setChecked(on);
  return action;
}

void MainWindow::saveLayout() const {
  QSettings settings;
  settings.setValue("layout/window", saveGeometry());
  for (const QSplitter* splitter : findChildren<QSplitter*>()) {
    if (!splitter->objectName().isEmpty()) settings.setValue("layout/" + splitter->objectName(), splitter->saveState());
  }
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (!mayLeaveLesson()) return event->ignore();
  if (presenter_ != nullptr) presenter_->close();
  saveLayout();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (event->mimeData()->urls().value(0).isLocalFile()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  // Later, so that the program that the file came from is not kept waiting.
  QTimer::singleShot(0, this,
                     [this, path = event->mimeData()->urls().value(0).toLocalFile()] { open(path.toStdString()); });
}

}  // namespace wb
