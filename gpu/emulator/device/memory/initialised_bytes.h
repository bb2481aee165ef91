#pragma once

#include <cstdint>

#include "gpu/emulator/device/memory/byte_marks.h"

namespace wb::emulator {

/// Which bytes of an array something has written. An array filled from the front needs no marks.
class InitialisedBytes {
 public:
  InitialisedBytes() = default;
  explicit InitialisedBytes(std::uint64_t bytes) : bytes_(bytes) {}

  [[nodiscard]] bool complete() const { return prefix_ == bytes_; }
  [[nodiscard]] std::uint64_t prefix() const { return prefix_; }
  /// The first byte from `begin` on that is, or is not, initialised; or `end`.
  [[nodiscard]] std::uint64_t find(std::uint64_t begin, std::uint64_t end, bool initialised) const;
  [[nodiscard]] ByteSet toSet(std::uint64_t begin, std::uint64_t end) const;

  void set(std::uint64_t begin, std::uint64_t end, bool initialised);
  /// Forgets every write, and keeps the marks' memory.
  void restart();

  /// Must come before the next two, which several threads may then call at once.
  void prepareForKernel();
  void mark(std::uint64_t lowest, const AccessShape& shape) {
    if (lowest + shape.span > prefix_) marks_.mark(lowest, shape);
  }
  /// False may also mean that the access straddles the prefix; find() then decides.
  [[nodiscard]] bool surelyCovers(std::uint64_t lowest, const AccessShape& shape) const {
    return lowest + shape.span <= prefix_ || marks_.allMarked(lowest, shape);
  }
  /// Lengthens the prefix over what has been marked.
  void settle();
  /// Frees the marks once they say nothing.
  void shrink();

 private:
  std::uint64_t bytes_ = 0;
  std::uint64_t prefix_ = 0;  ///< All before it is initialised, whatever the marks say.
  ByteMarks marks_;
};

}  // namespace wb::emulator
