#pragma once

#include <functional>
#include <vector>

#include "gpu/emulator/device/memory/access_shape.h"

namespace wb::emulator {

/// The shapes that one thread has met lately. A pointer into it stays valid, but may come to hold another shape.
class ShapeCache {
 public:
  /// Must let go of every remembered shape.
  std::function<void()> beforeForgetting;

  /// Holds no lanes, so it fits no access.
  AccessShape* none() { return &shapes_.back(); }
  /// Null if the lanes lie too far apart for one shape.
  AccessShape* find(const std::uint64_t* addresses, LaneMask lanes, std::uint32_t form);
  AccessShape* find(const std::uint32_t* addresses, LaneMask lanes, std::uint32_t form);

 private:
  static constexpr int kIndexBits = 10;
  static constexpr size_t kIndexed = 1U << kIndexBits;
  /// For shapes whose own place is taken by a remembered one.
  static constexpr size_t kSpare = 1024;

  template <typename Word>
  AccessShape* findShape(const Word* addresses, LaneMask lanes, std::uint32_t form);

  AccessShape& vacate(AccessShape& place);

  std::vector<AccessShape> shapes_{kIndexed + kSpare + 1};
  size_t sparesUsed_ = 0;
};

/// Whether all of `lanes` hold one value.
bool isUniform(const std::uint64_t* values, LaneMask lanes);
bool isUniform(const std::uint32_t* values, LaneMask lanes);

}  // namespace wb::emulator
