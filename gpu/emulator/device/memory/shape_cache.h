#pragma once

#include <functional>
#include <vector>

#include "gpu/emulator/device/memory/access_shape.h"

namespace wb::emulator {

/// The shapes that one thread has met lately. A pointer into it stays valid, but may come to hold another shape.
class ShapeCache {
 public:
  /// Called before a remembered shape is replaced.
  std::function<void()> beforeForgetting;

  /// Holds no lanes, so it fits no access.
  AccessShape* none() { return &shapes_.back(); }
  /// Null if the lanes lie too far apart for one shape.
  AccessShape* find(const std::uint64_t* addresses, LaneMask lanes, std::uint32_t form);
  AccessShape* find(const std::uint32_t* addresses, LaneMask lanes, std::uint32_t form);

 private:
  static constexpr int kIndexBits = 10;

  template <typename Word>
  AccessShape* findShape(const Word* addresses, LaneMask lanes, std::uint32_t form);

  std::vector<AccessShape> shapes_{(1U << kIndexBits) + 1};
};

/// Whether all of `lanes` hold one value.
bool isUniform(const std::uint64_t* values, LaneMask lanes);
bool isUniform(const std::uint32_t* values, LaneMask lanes);

}  // namespace wb::emulator
