#pragma once

#include "gpu/engine/engine.h"
#include "gpu/lessons/lesson.h"

namespace wb {

Subject subjectOf(const LessonStep& step, const GpuProfile& profile);
/// What a step shows without a GPU: its recording, or for a scenario or a typed expression the prediction.
/// Throws InputError, with the step's line, when its settings were not recorded.
Presentation presentStep(const LessonStep& step, Engine& engine, const GpuProfile& profile);
/// Throws InputError, with the step's line, for a picture or a {key} that its experiment does not have.
void checkLesson(const Lesson& lesson, Engine& engine, const GpuProfile& profile);
/// Every step, and every control position of the experiments that the steps show.
RecordingPlan recordingPlanOf(const Lesson& lesson);

}  // namespace wb
