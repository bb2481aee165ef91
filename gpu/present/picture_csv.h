#pragma once

#include "gpu/platform/files.h"
#include "gpu/present/presentation.h"

namespace wb {

/// One table: a row per span for a timeline, and otherwise a row per value in the picture.
void writeCsv(const Presentation& presentation, size_t picture, Interval range, const ByteSink& write);

}  // namespace wb
