#pragma once

#include "gpu/lesson/lesson.h"
#include "gpu/scenario/profile.h"
#include "gpu/trace/archive.h"

namespace wb {

/// What a file turned out to hold.
struct Document {
  ResultPtr result;    ///< Its only result, or its first.
  Archive recordings;  ///< All results, where there are several or a lesson goes with them.
  std::optional<Lesson> lesson;
  std::optional<std::string> scenario;  ///< Checked only when it is predicted, so that an editor can show its mistakes.
};

/// Opens a Warpboard file, a profiler's trace, a scenario or a lesson, known by content. Never changes the file.
/// Throws InputError, naming the file and the cause.
Document openDocument(const std::string& path, const Monitor& monitor = {});

/// A prediction with its measurement under it.
ResultPtr withPrediction(Result measured, const GpuProfile& profile);

}  // namespace wb
