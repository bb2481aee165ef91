#include "ui/lecture/presenter_keys.h"

#include <QKeyEvent>
#include <algorithm>
#include <vector>

namespace wb {

// Shift is let through: some keyboards need it for digits and for the plus sign.
bool isBare(const QKeyEvent& key) {
  return !key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
}

int choiceFor(const QKeyEvent& key, bool letters) {
  if (key.key() >= Qt::Key_1 && key.key() <= Qt::Key_6) return key.key() - Qt::Key_1;
  return letters && key.key() >= Qt::Key_A && key.key() <= Qt::Key_F ? key.key() - Qt::Key_A : -1;
}

PresenterCommand presenterCommandFor(const QKeyEvent& key) {
  using enum PresenterCommand;
  static const std::vector<std::pair<PresenterCommand, QList<int>>> bindings{
      {Forward, {Qt::Key_PageDown, Qt::Key_Right, Qt::Key_Down, Qt::Key_Space, Qt::Key_Return, Qt::Key_Enter}},
      {Back, {Qt::Key_PageUp, Qt::Key_Left, Qt::Key_Up, Qt::Key_Backspace}},
      {FirstStep, {Qt::Key_Home}},
      {LastStep, {Qt::Key_End}},
      {Blank, {Qt::Key_B, Qt::Key_Period}},
      {Play, {Qt::Key_P}},
      {Controls, {Qt::Key_K}},
      {Code, {Qt::Key_C}},
      {Notes, {Qt::Key_N}},
      {NextPicture, {Qt::Key_V}},
      {Callouts, {Qt::Key_W}},
      {StepForward, {Qt::Key_S, Qt::Key_F8}},
      {StepBack, {Qt::Key_Z, Qt::Key_F7}},
      {NextWarp, {Qt::Key_T}},
      {ToFault, {Qt::Key_G}},
      {Run, {Qt::Key_R}},
      {MovePicture,
       {Qt::Key_Plus, Qt::Key_Equal, Qt::Key_Minus, Qt::Key_0, Qt::Key_A, Qt::Key_D, Qt::Key_BracketLeft,
        Qt::Key_BracketRight}},
      {Leave, {Qt::Key_Escape}}};
  // A program that has not run names the window's key, on a slide too.
  if (key.keyCombination() == (Qt::ControlModifier | Qt::Key_R)) return Run;
  if (!isBare(key)) return Nothing;
  const auto bound = std::ranges::find_if(bindings, [&](const auto& each) { return each.second.contains(key.key()); });
  return bound != bindings.end() ? bound->first : Nothing;
}

}  // namespace wb
