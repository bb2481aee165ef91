#pragma once

#include <QVariantAnimation>
#include <QWidget>

#include "ui/figure/scene.h"

namespace wb {

class Canvas;
class FigurePlot;

/// A span that the user chose.
struct Selection {
  const Timeline::Entry* entry = nullptr;
  std::uint32_t span = kNone;
};

/// A figure on screen: zooming, panning, pointing, choosing, measuring and playing, by mouse or keyboard.
class FigureView : public QWidget {
  Q_OBJECT

 public:
  explicit FigureView(QWidget* parent = nullptr);

  /// With `keepView`, a zoomed time axis stays where it is.
  void setScene(const Scene& scene, bool keepView = false);
  /// With the range and stage that are on show.
  [[nodiscard]] Scene scene() const;
  [[nodiscard]] Selection selection() const;
  /// Chooses a span of the picture's timeline, and scrolls to it.
  void select(const Variant* variant, std::uint32_t span);
  /// Outlines the spans that come from a line of code; 0 for none.
  void markLine(std::uint32_t line);
  void showRange(double from, double to);
  void fit();
  /// Sweeps a playhead over the lanes, or steps through a diagram's stages.
  void play();
  void stop();
  [[nodiscard]] bool playing() const { return playback_.state() == QAbstractAnimation::Running; }
  /// The centre of a span, for tests and benchmarks that click.
  [[nodiscard]] QPoint centreOf(size_t group, std::uint32_t span) const;
  /// What the pointer, or the keyboard's focus, is on.
  [[nodiscard]] const QString& details() const { return hover_.details; }

 signals:
  void selectionChanged();
  /// The lines of code whose work is running under the playhead.
  void linesRunning(const QList<int>& lines);

 protected:
  bool event(QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  struct Hover {
    QRectF area;
    QString details;
    QPointF pointer;
  };
  struct Drag {
    QPointF origin, last;
    bool measuring = false;
    bool moved = false;
  };

  void redraw();
  void redrawOverlay();
  void zoom(double factor, double aroundX);
  void zoomLanes(double factor, double aroundY);
  void pan(QPointF pixels);
  void hoverAt(QPointF point);
  [[nodiscard]] Hover hoverOf(const Pick& pick) const;
  void choose(std::optional<Pick> pick, bool scroll);
  bool handleLaneKey(const QKeyEvent& key);
  bool handleDiagramKey(const QKeyEvent& key);
  void moveSelection(int items, int rows);
  void advancePlayback(double progress);
  [[nodiscard]] int stages() const;

  // In figure_overlay.cpp.
  void paintOverlay(const Canvas& canvas) const;
  void paintLaneMarks(const Canvas& canvas) const;
  void paintDetails(const Canvas& canvas) const;

  FigurePlot* plot_;
  Hover hover_;
  std::optional<Pick> picked_;
  std::optional<Drag> drag_;
  std::optional<Interval> ruler_;
  std::optional<Nanoseconds> playhead_;
  std::uint32_t markedLine_ = 0;
  int focusedSpot_ = -1;
  QVariantAnimation playback_;
};

}  // namespace wb
