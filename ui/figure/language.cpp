#include "ui/figure/language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

#include "gpu/base/errors.h"
#include "gpu/platform/host.h"

namespace wb {
namespace {

bool inChinese = false;

/// Loaded once and never changed, so that worker threads can use it.
const QTranslator& chinese() {
  static QTranslator translator;
  static const bool loaded = translator.load(qstr(installedPath("share/warpboard/translations/warpboard_zh_CN.qm")));
  if (!loaded) throw RunError("The Chinese translation is not installed");
  return translator;
}

std::string toChinese(const std::string& english) {
  const QString text = chinese().translate("", english.c_str());
  return text.isEmpty() ? english : text.toStdString();
}

}  // namespace

void setLanguage(const std::string& code) {
  inChinese = code.empty() ? QLocale::system().language() == QLocale::Chinese : code == "zh_CN";
  if (inChinese) chinese();
  setTranslator(inChinese ? toChinese : nullptr);
  if (QCoreApplication::instance() == nullptr) return;
  // The buttons of Qt's own dialogs.
  static QTranslator standard;
  QCoreApplication::removeTranslator(&standard);
  if (inChinese && standard.load("qtbase_zh_CN", QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
    QCoreApplication::installTranslator(&standard);
}

std::string currentLanguage() { return inChinese ? "zh_CN" : "en"; }

}  // namespace wb
