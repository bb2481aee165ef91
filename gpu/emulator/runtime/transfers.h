#pragma once

#include "gpu/emulator/runtime/runtime.h"

namespace wb::emulator {

inline bridge::CopyCall linearCopy(const void* to, const void* from, size_t bytes, int kind) {
  return {{addressOf(to), bytes, 0}, {addressOf(from), bytes, 0}, {bytes, 1, 1}, kind};
}

// These throw CallFailure.
bridge::CopyCall copyToSymbol(ApiCall& c, const void* symbol, const void* from, size_t bytes, size_t offset, int kind);
bridge::CopyCall copyFromSymbol(ApiCall& c, void* to, const void* symbol, size_t bytes, size_t offset, int kind);

}  // namespace wb::emulator
