#pragma once

#include <QApplication>

#include "tests/support/testing.h"
#include "ui/figure/language.h"
#include "ui/figure/render.h"

namespace wb::test {

/// Fonts and widgets need an application, even where there is no screen.
class Drawing : public ::testing::Test {
 protected:
  ~Drawing() override { setLanguage("en"); }

  static Scene sceneOf(const ResultPtr& result, const std::string& picture = {}) {
    const auto exhibit = std::make_shared<Exhibit>(present(result));
    return {exhibit, exhibit->presentation.pictureIndex(picture)};
  }

  TemporaryFolder folder_;

 private:
  [[maybe_unused]] bool quiet_ = qputenv("XDG_RUNTIME_DIR", folder_.path().c_str());
  int count_ = 3;
  std::array<std::string, 3> words_{"figure-tests", "-platform", "offscreen"};
  std::array<char*, 4> arguments_{words_[0].data(), words_[1].data(), words_[2].data(), nullptr};
  QApplication application_{count_, arguments_.data()};
};

}  // namespace wb::test
