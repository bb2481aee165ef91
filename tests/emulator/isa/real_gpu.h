#pragma once

#include <memory>

#include "tests/emulator/isa/cases.h"

namespace wb::test::isa {

/// Runs cases through the NVIDIA driver, which compiles their PTX. It needs no toolkit.
class RealGpu {
 public:
  /// Null without a GPU of compute capability 9.0 or later, which the cases are written for.
  static std::unique_ptr<RealGpu> open();
  Words run(const Case& each);
  [[nodiscard]] std::string name() const;

 private:
  template <typename... Arguments>
  void call(const char* function, Arguments... arguments) const;

  void* driver_ = nullptr;
  void* module_ = nullptr;
  std::string ptx_;
  std::uint64_t inputs_ = 0;
  std::uint64_t results_ = 0;
};

}  // namespace wb::test::isa
