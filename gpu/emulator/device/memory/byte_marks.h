#pragma once

#include <cstdint>

#include "gpu/emulator/device/byte_set.h"
#include "gpu/emulator/device/memory/access_shape.h"
#include "gpu/emulator/device/memory/pages.h"

namespace wb::emulator {

/// One mark for each byte of an array. Four share a cell, so that threads can mark whole words with plain stores.
/// Several threads may mark and read at once.
class ByteMarks {
 public:
  ByteMarks() = default;
  explicit ByteMarks(std::uint64_t bytes) : cells_((bytes + 3) / 4) {}

  [[nodiscard]] bool exists() const { return cells_.size() != 0; }
  void mark(std::uint64_t lowest, const AccessShape& shape);
  void set(std::uint64_t begin, std::uint64_t end, bool marked);

  [[nodiscard]] bool allMarked(std::uint64_t lowest, const AccessShape& shape) const;
  /// The first byte from `begin` on whose mark is `marked`, or `end`.
  [[nodiscard]] std::uint64_t find(std::uint64_t begin, std::uint64_t end, bool marked) const;
  [[nodiscard]] ByteSet toSet(std::uint64_t begin, std::uint64_t end) const;

 private:
  Pages cells_;
};

}  // namespace wb::emulator
