#include "gpu/emulator/device/byte_set.h"

#include <algorithm>

namespace wb::emulator {

ByteSet::ByteSet(std::uint64_t begin, std::uint64_t bytes, std::uint64_t rows, std::uint64_t pitch) {
  if (bytes == 0 || rows == 0) return;
  if (rows == 1 || pitch <= bytes) {
    combs_.push_back({begin, (rows - 1) * pitch + bytes, 1, 0});
  } else {
    combs_.push_back({begin, bytes, rows, pitch});
  }
}

void ByteSet::append(std::uint64_t begin, std::uint64_t bytes) {
  if (bytes == 0) return;
  if (!empty()) {
    Comb& last = combs_.back();
    if (begin == last.end() && last.rows == 1) {
      last.bytes += bytes;
      return;
    }
    if (bytes == last.bytes && (last.rows == 1 || begin == last.begin + last.rows * last.pitch)) {
      if (last.rows++ == 1) last.pitch = begin - last.begin;
      return;
    }
  }
  combs_.push_back({begin, bytes, 1, 0});
}

std::optional<std::uint64_t> ByteSet::firstIn(std::uint64_t begin, std::uint64_t end) const {
  const auto comb = std::ranges::upper_bound(combs_, begin, {}, &Comb::end);
  if (comb == combs_.end()) return std::nullopt;
  std::uint64_t first = std::max(begin, comb->begin);
  if (comb->rows > 1) {
    const std::uint64_t intoRow = (first - comb->begin) % comb->pitch;
    if (intoRow >= comb->bytes) first += comb->pitch - intoRow;
  }
  return first < end ? std::optional(first) : std::nullopt;
}

std::optional<std::uint64_t> ByteSet::firstCommon(const ByteSet& other) const {
  const std::uint64_t limit = std::min(end(), other.end());
  std::optional<std::uint64_t> mine = firstIn(other.begin(), limit);
  while (mine) {
    const std::optional<std::uint64_t> theirs = other.firstIn(*mine, limit);
    if (!theirs || theirs == mine) return theirs;
    mine = firstIn(*theirs, limit);
  }
  return std::nullopt;
}

}  // namespace wb::emulator
