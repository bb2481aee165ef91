#include "ui/export/pdf.h"

#include <QPdfWriter>

#include "ui/export/file_device.h"
#include "ui/figure/language.h"

namespace wb {

void writePdf(const std::string& path, const std::string& title, QSize size, size_t pages, const PagePainter& paint,
              const Monitor& monitor, double scale) {
  writeThroughDevice(path, monitor, [&](QIODevice& file) {
    QPdfWriter writer(&file);
    writer.setTitle(qstr(title));
    writer.setCreator("Warpboard");
    writer.setResolution(96);
    writer.setPageLayout({QPageSize(QSizeF(size) * scale * 72 / 96, QPageSize::Point, {}, QPageSize::ExactMatch),
                          QPageLayout::Portrait,
                          {}});
    renderPages(writer, pages, paint, monitor);
    return true;
  });
}

}  // namespace wb
