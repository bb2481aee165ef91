#pragma once

#include "gpu/present/program_focus.h"
#include "ui/export/page/page_frames.h"
#include "ui/figure/commentary.h"

namespace wb {

/// The Tabs of a checked program. Besides what `focus` chooses, they hold the other findings, the other lines that
/// touch memory, and the steps of one block of each kernel. Steps open at the focus's, or with `seeksStep` at the
/// fault.
QJsonArray programTabsOf(const FrameMaker& maker, const Presentation& shown, const ProgramFocus& focus, bool seeksStep);

/// What the picture of the findings says, for a phone, where its letters are small.
Commentary findingsInWords(const ProgramResult& program);

}  // namespace wb
