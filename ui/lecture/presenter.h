#pragma once

#include <QElapsedTimer>
#include <QWidget>

#include "ui/figure/figure_view.h"
#include "ui/lecture/presenter_keys.h"
#include "ui/lecture/slide.h"
#include "ui/widgets/session.h"

class QLabel;

namespace wb {

class CodePane;
class ControlsPanel;

/// Makes a step the session's subject.
void showStep(Session& session, const LessonStep& step);

/// Shows a lesson full screen: for each step the question, the reveal, and the explanation.
class Presenter : public QWidget {
  Q_OBJECT

 public:
  Presenter(Session& session, Lesson lesson, int step, const Theme& theme, const ViewOptions& options, QWidget* parent);
  /// Takes the last screen, and puts the speaker's notes on another if there is one.
  void start();

  [[nodiscard]] int step() const { return step_; }
  [[nodiscard]] Phase phase() const { return phase_; }

 signals:
  void finished(int step);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void closeEvent(QCloseEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void go(int step, Phase phase);
  void advance(int direction);
  void followResult(bool refinement);
  void arrange();
  void updateNotes();

  void obey(PresenterCommand command, QKeyEvent& key);
  void vote(int choice);
  void showNextPicture();
  void toggleCallouts();
  [[nodiscard]] QRect explanationArea() const;

  Session& session_;
  Lesson lesson_;
  const Theme& theme_;
  ViewOptions options_;
  int step_ = -1;
  Phase phase_ = Phase::Question;
  std::string picture_;
  std::map<int, int> votes_;
  bool blank_ = false;
  bool withControls_ = false;
  bool withCode_ = true;
  std::optional<Slide> slide_;
  QElapsedTimer clock_;

  FigureView* figure_;
  CodePane* code_;
  ControlsPanel* controls_;
  QLabel* notice_;
  QLabel* notes_;
};

}  // namespace wb
