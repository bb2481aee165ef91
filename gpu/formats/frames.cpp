#include "gpu/formats/frames.h"

#include <zstd.h>

#include <memory>

#include "gpu/base/text.h"
#include "gpu/base/units.h"

namespace wb {

void failAsDamaged() { throw InputError(say("The data is damaged or cut short")); }

void appendFrame(std::string& bytes, const void* data, size_t size) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  ZSTD_inBuffer input{data, size, 0};
  std::string chunk(std::min(ZSTD_compressBound(size), ZSTD_CStreamOutSize()), '\0');
  for (size_t pending = 1; pending != 0;) {
    ZSTD_outBuffer output{chunk.data(), chunk.size(), 0};
    pending = ZSTD_compressStream2(context.get(), &output, &input, ZSTD_e_end);
    if (ZSTD_isError(pending) != 0) throw RunError(ZSTD_getErrorName(pending));
    bytes.append(chunk, 0, output.pos);
  }
}

size_t FrameReader::nextSize(size_t byteLimit, size_t itemBytes) const {
  // Zstandard packs at most 128 KiB into 4 bytes, so a larger claim is refused before memory is set aside for it.
  constexpr size_t bestRatio = 32 * kKiB;
  const size_t packed = ZSTD_findFrameCompressedSize(rest_.data(), rest_.size());
  const unsigned long long size = ZSTD_getFrameContentSize(rest_.data(), rest_.size());
  if (ZSTD_isError(packed) != 0 || size >= ZSTD_CONTENTSIZE_ERROR || size % itemBytes != 0 || size / bestRatio > packed)
    failAsDamaged();
  if (size > byteLimit)
    throw InputError(say("A part of the data unpacks to {}, and the limit is {}", asBytes(size), asBytes(byteLimit)));
  return size;
}

void FrameReader::unpack(void* into, size_t size) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  ZSTD_outBuffer output{into, size, 0};
  for (size_t pending = 1; pending != 0;) {
    monitor_->advance(1 - static_cast<double>(rest_.size()) / static_cast<double>(total_));
    const std::string_view slice = rest_.substr(0, 4 * kMiB);
    ZSTD_inBuffer input{slice.data(), slice.size(), 0};
    const size_t before = output.pos;
    pending = ZSTD_decompressStream(context.get(), &output, &input);
    if (ZSTD_isError(pending) != 0 || (pending != 0 && input.pos == 0 && output.pos == before)) failAsDamaged();
    rest_.remove_prefix(input.pos);
  }
  if (output.pos != size) failAsDamaged();
}

}  // namespace wb
