#include "gpu/emulator/device/memory/local_memory.h"

#include "gpu/emulator/device/memory/transfer.h"

namespace wb::emulator {
namespace {

WB_FOR_EACH_CPU void copyWords(std::uint32_t* __restrict to, const std::uint32_t* __restrict from, LaneMask lanes) {
  for (std::uint32_t lane = 0; lane < kLanes; ++lane) to[lane] = (lanes >> lane & 1) != 0 ? from[lane] : to[lane];
}

}  // namespace

void LocalMemory::load(const Op& op, const Site& site, const Registers& registers, LaneMask lanes,
                       const PerLane<std::uint32_t>& offsets, bool uniform) {
  if (!site.words && site.elementBytes != 8) {
    for (const int lane : LanesOf(lanes)) {
      LaneBytes bytes{};
      read(lane, offsets[lane], bytes.data(), site.bytes);
      loadInto(op, site, registers, lane, bytes);
    }
    return;
  }
  for (std::uint32_t element = 0; element < site.elements; ++element) {
    const Ref ref = op.refs[1 + element];
    if (site.elementBytes == 8) {
      for (const int lane : LanesOf(lanes)) {
        const std::uint32_t word = offsets[lane] / 4 + 2 * element;
        registers.at<std::uint64_t>(ref)[lane] = words_[word][lane] | std::uint64_t{words_[word + 1][lane]} << 32;
      }
    } else if (uniform) {
      copyWords(registers.at<std::uint32_t>(ref), words_[offsets[firstLane(lanes)] / 4 + element].data(), lanes);
    } else {
      for (const int lane : LanesOf(lanes))
        registers.at<std::uint32_t>(ref)[lane] = words_[offsets[lane] / 4 + element][lane];
    }
  }
}

void LocalMemory::store(const Op& op, const Site& site, const Registers& registers, LaneMask lanes,
                        const PerLane<std::uint32_t>& offsets, bool uniform) {
  if (!site.words && site.elementBytes != 8) {
    for (const int lane : LanesOf(lanes))
      write(lane, offsets[lane], storedBy(op, site, registers, lane).data(), site.bytes);
    return;
  }
  for (std::uint32_t element = 0; element < site.elements; ++element) {
    const Ref ref = op.refs[1 + element];
    if (site.elementBytes == 8) {
      for (const int lane : LanesOf(lanes)) {
        const std::uint32_t word = offsets[lane] / 4 + 2 * element;
        const std::uint64_t value = registers.at<std::uint64_t>(ref)[lane];
        words_[word][lane] = static_cast<std::uint32_t>(value);
        words_[word + 1][lane] = static_cast<std::uint32_t>(value >> 32);
      }
    } else if (uniform) {
      copyWords(words_[offsets[firstLane(lanes)] / 4 + element].data(), registers.at<std::uint32_t>(ref), lanes);
    } else {
      for (const int lane : LanesOf(lanes))
        words_[offsets[lane] / 4 + element][lane] = registers.at<std::uint32_t>(ref)[lane];
    }
  }
}

void LocalMemory::copy(std::uint32_t to, std::uint32_t from, std::uint32_t bytes, LaneMask lanes) {
  for (std::uint32_t word = 0; 4 * word < bytes; ++word) {
    copyWords(words_[to / 4 + word].data(), words_[from / 4 + word].data(), lanes);
  }
}

void LocalMemory::read(int lane, std::uint32_t offset, void* data, std::uint32_t bytes) {
  for (std::uint32_t index = 0; index < bytes; ++index)
    static_cast<std::byte*>(data)[index] = byteAt(lane, offset + index);
}

void LocalMemory::write(int lane, std::uint32_t offset, const void* data, std::uint32_t bytes) {
  for (std::uint32_t index = 0; index < bytes; ++index)
    byteAt(lane, offset + index) = static_cast<const std::byte*>(data)[index];
}

}  // namespace wb::emulator
