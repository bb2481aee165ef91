#pragma once

#include <QMainWindow>
#include <QPointer>

#include "ui/lecture/lesson_document.h"
#include "ui/session/session.h"

class QLabel;
class QProgressBar;
class QSplitter;
class QTabBar;
class QToolButton;

namespace wb {

class CatalogueList;
class FigureView;
class LessonEditor;
class Presenter;
class SandboxEditor;
enum class LessonFormat : std::uint8_t;

/// Puts the panels together around one Session and one LessonDocument. Its commands are in the window_*.cpp files.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow();
  ~MainWindow() override;

  /// Anything that openDocument() knows, or a shipped lesson's id. A failure becomes a notice.
  void open(const std::string& path);
  Session& session() { return session_; }
  LessonDocument& lessonDocument() { return lesson_; }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  /// Makes every widget and menu anew, as after a change of language.
  void build();
  QWidget* buildStage();
  void saveLayout() const;
  void showResult(bool keepView);
  void showStatus();
  void showNotice(const QString& message);
  void setTheme(const Theme& theme);
  /// Runs a command, and turns its failure into a notice. False unless it succeeded.
  bool attempt(const std::function<void()>& command);
  QAction* addCommand(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                      const std::function<void()>& command);
  QAction* addToggle(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys, bool on,
                     const std::function<void(bool)>& command);

  // window_files.cpp
  void addFileMenu();
  void askToOpen(bool asBaseline);
  void load(const std::string& path, bool asBaseline);
  void saveSubject();
  void traceAProgram();
  void remember(const std::string& path);

  // window_views.cpp
  void addViewMenu();
  void addRunMenu();
  void addHelpMenu();
  void calibrateGpu();

  // window_lessons.cpp
  void addLessonMenu();
  void openLesson(const Lesson& lesson, const std::string& path);
  void showLessonStep();
  void captureStep(bool replace);
  bool saveLesson(bool askForPath);
  /// Asks what to do with unsaved edits. False when the user wants to stay.
  bool mayLeaveLesson();
  void present();
  void recordLesson();
  void exportLessonAs(LessonFormat format);

  Session session_;
  LessonDocument lesson_;
  const Theme* theme_ = &Theme::light();
  ViewOptions options_;
  std::string picture_;  ///< The key of the picture on show.

  CatalogueList* catalogue_ = nullptr;
  SandboxEditor* sandbox_ = nullptr;
  LessonEditor* lessonEditor_ = nullptr;
  FigureView* figure_ = nullptr;
  QTabBar* pictures_ = nullptr;
  QToolButton* source_ = nullptr;
  QProgressBar* progress_ = nullptr;
  QWidget* banner_ = nullptr;
  QLabel* notice_ = nullptr;
  QAction* run_ = nullptr;
  QAction* cancel_ = nullptr;
  QAction* pin_ = nullptr;
  QAction* export_ = nullptr;
  QPointer<Presenter> presenter_;
};

}  // namespace wb
