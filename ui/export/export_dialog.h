#pragma once

#include "ui/figure/scene.h"

class QWidget;

namespace wb {

class Session;

/// Asks for a format, a size and a file, with a preview, and writes it. Throws what the export throws.
/// False when the user gave up.
bool exportInteractively(QWidget* parent, Scene scene, Session& session);
void exportCatalogueInteractively(QWidget* parent, Session& session);
/// A slide-sized picture.
void copyToClipboard(const Scene& scene);

}  // namespace wb
