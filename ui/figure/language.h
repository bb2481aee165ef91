#pragma once

#include <QString>

#include "gpu/base/text.h"

namespace wb {

inline QString qstr(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// say(), for Qt.
template <typename... Args>
QString qsay(const char* english, const Args&... args) {
  return qstr(say(english, args...));
}

/// "en" or "zh_CN"; empty follows the system's locale.
void setLanguage(const std::string& code);
std::string currentLanguage();

}  // namespace wb
