#pragma once

#include <QIODevice>

#include "gpu/base/monitor.h"
#include "gpu/platform/files.h"

namespace wb {

/// writeAtomically(), for Qt's writers. Once a write fails or the job is cancelled, the device takes no more, which
/// stops the writer; the cause is thrown when `produce` has returned, which says whether the writer succeeded.
/// `onWritten` is told the bytes so far.
void writeThroughDevice(const std::string& path, const Monitor& monitor, const std::function<bool(QIODevice&)>& produce,
                        const std::function<void(qint64 bytes)>& onWritten = {});

}  // namespace wb
