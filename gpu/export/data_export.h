#pragma once

#include "gpu/analysis/overlap.h"
#include "gpu/base/monitor.h"
#include "gpu/catalogue/presentation.h"

namespace wb {

constexpr Interval kWholeRun{0, kMaxTime};

/// Whether exportData() writes files with this extension: .csv, .json (Chrome trace), .cu or .warpboard.
bool isDataFormat(const std::string& extension);
/// CSV holds the numbers behind one picture; CSV and JSON hold only the spans that touch `range`.
void exportData(const Presentation& presentation, size_t picture, const std::string& path, Interval range = kWholeRun,
                const Monitor& monitor = {});

}  // namespace wb
