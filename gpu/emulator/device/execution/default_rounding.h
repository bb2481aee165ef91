#pragma once

#include <cfenv>

namespace wb::emulator {

/// Instructions assume the default floating-point environment, which the program's host code may have changed.
class DefaultRounding {
 public:
  DefaultRounding() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultRounding() { std::fesetenv(&saved_); }
  DefaultRounding(const DefaultRounding&) = delete;
  DefaultRounding& operator=(const DefaultRounding&) = delete;

 private:
  std::fenv_t saved_{};
};

}  // namespace wb::emulator
