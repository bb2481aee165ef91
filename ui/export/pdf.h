#pragma once

#include <QBuffer>
#include <QPdfWriter>

#include "gpu/platform/files.h"
#include "ui/figure/language.h"
#include "ui/figure/render.h"

namespace wb {

using PagePainter = std::function<void(QPainter&, const SceneDrawer&)>;

/// Pages of `size` logical pixels, 96 to the inch, times `scale`.
inline void writePdf(const std::string& path, const std::string& title, QSize size,
                     const std::vector<PagePainter>& pages, double scale = 1) {
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  {
    QPdfWriter writer(&buffer);
    writer.setTitle(qstr(title));
    writer.setCreator("Warpboard");
    writer.setResolution(96);
    writer.setPageLayout({QPageSize(QSizeF(size) * scale * 72 / 96, QPageSize::Point, {}, QPageSize::ExactMatch),
                          QPageLayout::Portrait,
                          {}});
    renderPages(writer, pages);
  }
  writeAtomically(path, std::string_view(buffer.data().constData(), buffer.data().size()));
}

}  // namespace wb
