#pragma once

#include <QObject>

// NOLINTBEGIN(readability-convert-member-functions-to-static): Qt Test calls slots
namespace wb::test {

class Browsing : public QObject {
  Q_OBJECT
 private slots:
  void opensOnAFinishedPicture();
  void showsEveryPictureOfEveryExperiment();
  void controlsSnapToRecordings();
  void followsATypedExpression();
  void pinsABaselineAndSweeps();
  void switchesLanguageAndTheme();
  void namesEveryControlForScreenReaders();
};

class Files : public QObject {
  Q_OBJECT
 private slots:
  void savesAndReopens();
  void exportsThroughTheDialog();
  void opensADroppedTraceAndSearchesIt();
  void keepsTheResultWhenAFileIsBad();
  void remembersItsLayout();
};

class Figures : public QObject {
  Q_OBJECT
 private slots:
  void zoomsPansAndFits();
  void explainsAClickedSpanOrGap();
  void isWorkedByKeyboard();
  void foldsSpansWithoutLosingAny();
  void keepsVectorFilesSmall();
};

class Sandbox : public QObject {
  Q_OBJECT
 private slots:
  void predictsAsYouType();
  void measuresUnderThePrediction();
};

class Lessons : public QObject {
  Q_OBJECT
 private slots:
  void presentsEveryLessonByKeyboard();
  void keepsControlsUsableWhilePresenting();
  void editsUndoesAndSaves();
  void neverDropsEditsSilently();
};

class Faults : public QObject {
  Q_OBJECT
 private slots:
  void survivesEveryRunnerFault();
  void cancelsARun();
  void goesOnFromRecordingsWhenTheGpuIsGone();
  void leavesNoProcessBehind();
};

class Monkey : public QObject {
  Q_OBJECT
 private slots:
  void survivesAThousandRandomActions();
};

class LiveGpu : public QObject {
  Q_OBJECT
 private slots:
  void runsEveryExperimentLive();
};

}  // namespace wb::test
// NOLINTEND(readability-convert-member-functions-to-static)
