#pragma once

#include "gpu/analysis/overlap.h"
#include "gpu/catalogue/presentation.h"
#include "gpu/platform/files.h"

namespace wb {

/// One table: a row per span for a timeline, and otherwise a row per value in the picture.
void writeCsv(const Presentation& presentation, size_t picture, Interval range, const ByteSink& write);

}  // namespace wb
