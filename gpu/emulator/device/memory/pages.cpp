#include "gpu/emulator/device/memory/pages.h"

#include <sys/mman.h>

#include <cstring>
#include <new>

namespace wb::emulator {
namespace {

constexpr size_t kSmallestMapping = size_t{128} << 10;
constexpr size_t kSmallestHugeMapping = size_t{8} << 20;
constexpr std::align_val_t kVectorAlignment{64};

}  // namespace

Pages::Pages(size_t bytes) : bytes_(bytes) {
  if (bytes < kSmallestMapping) {
    data_ = static_cast<std::byte*>(std::memset(operator new(bytes, kVectorAlignment), 0, bytes));
    return;
  }
  void* mapping = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  // Faults on small pages would otherwise cost more than a simple kernel does.
  if (bytes >= kSmallestHugeMapping) madvise(mapping, bytes, MADV_HUGEPAGE);
  data_ = static_cast<std::byte*>(mapping);
}

Pages::~Pages() {
  if (bytes_ < kSmallestMapping) {
    operator delete(data_, kVectorAlignment);
  } else {
    munmap(data_, bytes_);
  }
}

}  // namespace wb::emulator
