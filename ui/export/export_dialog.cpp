#include "ui/export/export_dialog.h"

#include <QtWidgets>

#include "gpu/engine/data_export.h"
#include "gpu/platform/files.h"
#include "ui/export/page/page_export.h"
#include "ui/export/picture_export.h"
#include "ui/figure/language.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/jobs.h"
#include "ui/widgets/number_box.h"
#include "ui/widgets/session.h"

namespace wb {
namespace {

class ExportDialog : public QDialog {
 public:
  ExportDialog(QWidget* parent, Scene scene) : QDialog(parent), scene_(std::move(scene)) {
    setWindowTitle(qsay("Export"));
    for (const auto& [label, extension] : {std::pair{qsay("PNG picture"), "png"},
                                           {qsay("SVG drawing"), "svg"},
                                           {qsay("PDF drawing"), "pdf"},
                                           {qsay("Web page"), "html"},
                                           {qsay("CSV table"), "csv"},
                                           {qsay("Chrome trace, for Perfetto"), "json"},
                                           {qsay("CUDA program"), "cu"}}) {
      format_->addItem(label, extension);
    }
    format_->setCurrentIndex(std::max(0, format_->findData(QSettings().value("exportFormat"))));
    preset_->addItems({qsay("Slide"), qsay("Paper")});
    for (QSpinBox* side : {width_, height_}) side->setRange(PageSpec::kSmallestSide, PageSpec::kLargestSide);
    dpi_->setRange(PageSpec::kLowestDpi, PageSpec::kHighestDpi);
    applyPreset(0);
    visibleOnly_->setChecked(scene_.range.has_value());
    heading_->setChecked(true);
    callouts_->setChecked(scene_.options.callouts);
    dark_->setChecked(scene_.theme->dark);
    preview_->setFixedSize(480, 270);
    preview_->setAlignment(Qt::AlignCenter);
    preview_->setAccessibleName(qsay("Preview"));

    form_->addRow(preview_);
    form_->addRow(qsay("Format"), format_);
    form_->addRow(qsay("Preset"), preset_);
    form_->addRow(qsay("Width in pixels"), width_);
    form_->addRow(qsay("Height in pixels"), height_);
    form_->addRow(qsay("Dots per inch"), dpi_);
    auto* boxes = new QGridLayout;
    for (QCheckBox* box : {visibleOnly_, heading_, callouts_, dark_}) {
      boxes->addWidget(box, boxes->count() / 2, boxes->count() % 2);
      connect(box, &QCheckBox::toggled, this, &ExportDialog::updatePreview);
    }
    form_->addRow(boxes);
    connect(preset_, &QComboBox::activated, this, &ExportDialog::applyPreset);
    connect(format_, &QComboBox::currentIndexChanged, this, &ExportDialog::updatePreview);
    for (QSpinBox* box : {width_, height_, dpi_})
      connect(box, &QSpinBox::valueChanged, this, &ExportDialog::updatePreview);
    updatePreview();
  }

  bool confirm() { return confirmForm(*this, form_); }
  [[nodiscard]] QString extension() const { return "." + format_->currentData().toString(); }
  [[nodiscard]] QString filter() const { return QString("%1 (*%2)").arg(format_->currentText(), extension()); }
  [[nodiscard]] PageSpec page() const { return {{width_->value(), height_->value()}, dpi_->value()}; }
  [[nodiscard]] Scene scene() const {
    Scene chosen = scene_;
    if (!visibleOnly_->isChecked()) chosen.range.reset();
    chosen.options.heading = heading_->isChecked();
    chosen.options.callouts = callouts_->isChecked();
    chosen.theme = dark_->isChecked() ? &Theme::night() : &Theme::light();
    return chosen;
  }

 private:
  void applyPreset(int index) {
    const PageSpec chosen = index == 0 ? PageSpec::slide() : PageSpec::paper();
    width_->setValue(chosen.pixels.width());
    height_->setValue(chosen.pixels.height());
    dpi_->setValue(chosen.dpi);
  }

  void updatePreview() {
    const bool picture = isPictureFormat(extension().toStdString());
    for (QWidget* widget : std::initializer_list<QWidget*>{preview_, preset_, width_, height_, dpi_, heading_, dark_})
      widget->setEnabled(picture);
    const bool webPage = extension() == kPageExtension;
    callouts_->setEnabled(picture || webPage);
    // A page holds the whole result.
    if (webPage) visibleOnly_->setChecked(false);
    visibleOnly_->setEnabled(scene_.range && !webPage);
    preview_->setPixmap(QPixmap::fromImage(
        renderPreview(scene(), page(), preview_->size() * devicePixelRatioF(), devicePixelRatioF())));
  }

  Scene scene_;
  QFormLayout* form_ = new QFormLayout(this);
  QLabel* preview_ = new QLabel;
  QComboBox* format_ = new QComboBox;
  QComboBox* preset_ = new QComboBox;
  QSpinBox* width_ = new WholeNumberBox;
  QSpinBox* height_ = new WholeNumberBox;
  QSpinBox* dpi_ = new WholeNumberBox;
  QCheckBox* visibleOnly_ = new QCheckBox(qsay("Only the visible range"));
  QCheckBox* heading_ = new QCheckBox(qsay("Title and headline"));
  QCheckBox* callouts_ = new QCheckBox(qsay("Call-outs"));
  QCheckBox* dark_ = new QCheckBox(qsay("Dark theme"));
};

}  // namespace

bool exportInteractively(QWidget* parent, Scene scene, Session& session) {
  ExportDialog dialog(parent, std::move(scene));
  if (!dialog.confirm()) return false;
  QSettings().setValue("exportFormat", dialog.extension().mid(1));
  const Scene chosen = dialog.scene();
  const Presentation& shown = chosen.exhibit->presentation;
  const std::string& key = shown.pictures[chosen.picture].key;
  const std::string stem = dialog.extension() == kPageExtension ? shown.name : shown.name + "-" + key;
  const std::string path = askSavePath(parent, qsay("Export"), qstr(stem) + dialog.extension(), dialog.filter());
  if (path.empty()) return false;
  const PageSpec page = dialog.page();
  const PageOpening opening{chosen, session.lens().focus(), key != program_picture::kSteps};
  runWithProgress(parent, qsay("Exporting"), [&](const Monitor& monitor) {
    if (extensionOf(path) == kPageExtension) {
      // Whoever keeps to a range must not hand out the rest by typing another extension.
      if (chosen.range) throw InputError(say("A web page holds the whole result, not only the visible range"));
      return exportPage(opening, session.engine().recordings(), nullptr, path, monitor);
    }
    if (!isDataFormat(extensionOf(path))) return exportPicture(chosen, page, path, monitor);
    exportData(shown, chosen.picture, path, chosen.range.value_or(kWholeRun), monitor);
  });
  return true;
}

void exportCatalogueInteractively(QWidget* parent, Session& session) {
  const std::string path = askExportPath(parent, "catalogue.html", qsay("Web page"));
  if (path.empty()) return;
  runWithProgress(parent, qsay("Exporting"),
                  [&](const Monitor& monitor) { exportCataloguePage({}, session.engine(), nullptr, path, monitor); });
}

void copyToClipboard(const Scene& scene) { QApplication::clipboard()->setImage(renderImage(scene, PageSpec::slide())); }

}  // namespace wb
