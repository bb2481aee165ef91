#pragma once

#include <cstdint>

class QKeyEvent;

namespace wb {

enum class PresenterCommand : std::uint8_t {
  Nothing,
  Forward,
  Back,
  FirstStep,
  LastStep,
  Vote,
  Blank,
  Play,
  Controls,
  Code,
  Notes,
  NextPicture,
  Callouts,
  MovePicture,
  Leave,
};

/// What a key does during a presentation. With Ctrl, Alt or Meta held, no key does anything.
PresenterCommand presenterCommandFor(const QKeyEvent& key);

}  // namespace wb
