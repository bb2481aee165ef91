#pragma once

#include "gpu/base/monitor.h"
#include "gpu/present/presentation.h"

namespace wb {

/// Whether exportData() writes files with this extension: .csv, .json (Chrome trace), .cu or .warpboard.
bool isDataFormat(const std::string& extension);
/// The picture that a Chrome trace is made of: this one if it is a timeline, or else the first that is.
size_t timelinePictureOf(const Presentation& presentation, size_t picture);
/// Throws now, before a long job, if a result cannot be saved there, or if the name promises another format.
void requireResultPath(const std::string& path);
/// CSV holds the numbers behind one picture; CSV and JSON hold only the spans that touch `range`.
void exportData(const Presentation& presentation, size_t picture, const std::string& path, Interval range = kWholeRun,
                const Monitor& monitor = {});

}  // namespace wb
