#pragma once

#include <vector>

#include "gpu/emulator/device/code/program.h"
#include "gpu/emulator/device/lanes.h"

namespace wb::emulator {

/// The stacks of a warp's threads, interleaved word by word, so that one offset in all lanes is one register's worth.
/// Callers keep within what they have reserved.
class LocalMemory {
 public:
  void reserve(std::uint32_t bytes) {
    if (words_.size() < bytes / 4) words_.resize(bytes / 4);
  }
  /// These two take an aligned offset for each lane, or with `uniform` the first active lane's for all.
  void load(const Op& op, const Site& site, const Registers& registers, LaneMask lanes,
            const PerLane<std::uint32_t>& offsets, bool uniform);
  void store(const Op& op, const Site& site, const Registers& registers, LaneMask lanes,
             const PerLane<std::uint32_t>& offsets, bool uniform);
  /// Both offsets are aligned to words.
  void copy(std::uint32_t to, std::uint32_t from, std::uint32_t bytes, LaneMask lanes);

  void read(int lane, std::uint32_t offset, void* data, std::uint32_t bytes);
  void write(int lane, std::uint32_t offset, const void* data, std::uint32_t bytes);

 private:
  std::byte& byteAt(int lane, std::uint32_t offset) {
    return reinterpret_cast<std::byte*>(&words_[offset / 4][lane])[offset % 4];
  }

  std::vector<PerLane<std::uint32_t>> words_;
};

}  // namespace wb::emulator
