#pragma once

#include <QPagedPaintDevice>
#include <functional>

#include "ui/figure/scene.h"

namespace wb {

/// Draws a scene of `size` logical pixels, each `scale` of the device's, exactly as the window would.
void renderScene(const Scene& scene, QPaintDevice& device, QSize size, double scale, bool vector);

using SceneDrawer = std::function<void(const Scene&, const QRect&)>;
/// Paints a document whose pages mix scenes with other drawing.
void renderPages(QPagedPaintDevice& device,
                 const std::vector<std::function<void(QPainter&, const SceneDrawer&)>>& pages);

}  // namespace wb
