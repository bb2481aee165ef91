#pragma once

#include "ui/figure/scene.h"

class QWidget;

namespace wb {

/// Asks for a format, a size and a file, with a preview, and writes it. Throws what the export throws.
void exportInteractively(QWidget* parent, Scene scene);
/// A slide-sized picture.
void copyToClipboard(const Scene& scene);

}  // namespace wb
