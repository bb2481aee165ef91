#include "gpu/emulator/device/memory/word_gather.h"

#include "gpu/emulator/device/memory/access_shape.h"
#include "gpu/emulator/isa/vector_unit.h"

#ifdef __x86_64__
#include <immintrin.h>

namespace wb::emulator {
namespace {

constexpr int kHalf = kLanes / 2;

/// A store without a mask can be forwarded to the instruction that reads it next.
[[gnu::target("avx512f")]] void keepActive(std::uint32_t* row, __m512i low, __m512i high, LaneMask lanes) {
  if (lanes != kAllLanes) {
    low = _mm512_mask_mov_epi32(_mm512_loadu_si512(row), static_cast<__mmask16>(lanes), low);
    high = _mm512_mask_mov_epi32(_mm512_loadu_si512(row + kHalf), static_cast<__mmask16>(lanes >> kHalf), high);
  }
  _mm512_storeu_si512(row, low);
  _mm512_storeu_si512(row + kHalf, high);
}

[[gnu::target("avx512f")]] void broadcastWord(std::uint32_t* row, const std::byte* lowest, const AccessShape& shape) {
  const __m512i word = _mm512_set1_epi32(*reinterpret_cast<const int*>(lowest));
  keepActive(row, word, word, shape.lanes);
}

[[gnu::target("avx512f")]] void copyRow(std::uint32_t* row, const std::byte* lowest, const AccessShape& /*shape*/) {
  keepActive(row, _mm512_loadu_si512(lowest), _mm512_loadu_si512(lowest + 4 * kHalf), kAllLanes);
}

/// For lanes within 128 bytes. The masks keep the loads inside the array.
[[gnu::target("avx512f")]] void permuteWords(std::uint32_t* row, const std::byte* lowest, const AccessShape& shape) {
  const auto present = static_cast<std::uint32_t>((std::uint64_t{2} << (shape.span - shape.bytes) / 4) - 1);
  const __m512i front = _mm512_maskz_loadu_epi32(static_cast<__mmask16>(present), lowest);
  const __m512i back = _mm512_maskz_loadu_epi32(static_cast<__mmask16>(present >> kHalf), lowest + 4 * kHalf);
  const __m512i low = _mm512_maskz_srli_epi32(0xffff, _mm512_load_si512(shape.offsets.data()), 2);
  const __m512i high = _mm512_maskz_srli_epi32(0xffff, _mm512_load_si512(shape.offsets.data() + kHalf), 2);
  keepActive(row, _mm512_permutex2var_epi32(front, low, back), _mm512_permutex2var_epi32(front, high, back),
             shape.lanes);
}

}  // namespace

WordGather wordGatherFor(const AccessShape& shape) {
  if (isa::vectorUnit() != isa::VectorUnit::Avx512 || shape.bytes < 4) return nullptr;
  if (shape.uniform()) return broadcastWord;
  if (shape.contiguous && shape.lanes == kAllLanes && shape.bytes == 4) return copyRow;
  return shape.span - shape.bytes < 4 * kLanes ? permuteWords : nullptr;
}

}  // namespace wb::emulator
#else
wb::emulator::WordGather wb::emulator::wordGatherFor(const AccessShape& /*shape*/) { return nullptr; }
#endif
