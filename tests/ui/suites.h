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

class Controls : public QObject {
  Q_OBJECT
 private slots:
  void neverMisreadATypedNumber();
  void leaveCommandKeysToTheWindow();
  void searchAllThatAnExperimentSays();
  void rebuildALargeTraceOffTheWindowsThread();
  void stopARunBeforeMeasuringTheGpu();
  void keepAnOpenedFileFromBeingSavedOver();
};

class Files : public QObject {
  Q_OBJECT
 private slots:
  void savesAndReopens();
  void exportsThroughTheDialog();
  void exportsPagesAndHomework();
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
  void ignoresStrayKeysWhilePresenting();
  void keepsTheWholeViewOfAStep();
  void saysWhenTheResultDisagrees();
  void presentsAndExportsDespiteATypo();
  void neverShowsTheLastStepsResult();
  void fitsASmallScreen();
  void keepsAWorkbenchViewAndStepsThroughIt();
  void runsAStepsProgramOnlyWhenAsked();
  void takesTheRoomsLetterOrNumber();
  void givesEveryStepsChoicesTheirRoom();
  void carriesImagesAlong();
  void editsBothLanguages();
  void showsAQuestionAsItWasMeant();
};

class OpenDocuments : public QObject {
  Q_OBJECT
 private slots:
  void savesWhatWasNotEditedByteForByte();
  void keepsTheRightAnswerWhenChoicesAreEdited();
  void followsAnOutsideChange();
  void keepsThreeScenariosApart();
  void recoversAfterACrash();
  void bringsAlongTheDraftOfAnOlderVersion();
};

class Examples : public QObject {
  Q_OBJECT
 private slots:
  void giveTheCodeAndThePictureRoom();
  void fitBesideTheListAndALesson();
  void showTheAccessOfAClickedLine();
  void showWhatLimitsAnyLaunch();
  void stepInAnyBlockAndWarp();
  void putFindingsOnTheirLines();
  void neverLoseAnEdit();
  void saveWhatWasNotEditedByteForByte();
};

class Editing : public QObject {
  Q_OBJECT
 private slots:
  void initTestCase();
  void followsEditsAfterTheFirstRun();
  void staysOnTheLineThatWasMended();
  void comparesWithThePinnedVersion();
  void runsNothingUntilAsked();
  void givesAPastedKernelAMain();
  void mendsAKernelInAHeader();
  void emulatesTheChosenCard();
  void opensAnExperimentWithOneClick();
  void cancelsAnEndlessProgram();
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
  void pressesEveryKeyWhileBrowsing();
  void pressesEveryKeyWhilePresenting();
  void pressesEveryKeyWhileEditingALesson();
  void pressesEveryKeyWhileEditingAScenario();
  void pressesEveryKeyInTheWorkbench();
  void pressesEveryKeyInDialogs();
  void survivesRandomActions();
};

class LiveGpu : public QObject {
  Q_OBJECT
 private slots:
  void runsEveryExperimentLive();
};

}  // namespace wb::test
// NOLINTEND(readability-convert-member-functions-to-static)
