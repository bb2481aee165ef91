#pragma once

#include "gpu/lesson/lesson.h"
#include "gpu/scenario/profile.h"
#include "gpu/source/record.h"
#include "gpu/source/recordings.h"

namespace wb {

/// What a step shows without a GPU: its recording, or for a scenario or a typed expression the prediction.
/// Throws InputError, with the step's line, when its settings were not recorded.
Presentation presentStep(const LessonStep& step, Recordings& recordings, const GpuProfile& profile);
/// Throws InputError, with the step's line, for a picture or a {key} that its experiment does not have.
void checkLesson(const Lesson& lesson, Recordings& recordings, const GpuProfile& profile);
/// Every step, and every control position of the experiments that the steps show.
RecordingPlan recordingPlanOf(const Lesson& lesson);

}  // namespace wb
