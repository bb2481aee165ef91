#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gpu/base/monitor.h"

namespace wb {

/// Appends `data` as one checksummed Zstandard frame.
void appendFrame(std::string& bytes, const void* data, size_t size);
inline void appendFrame(std::string& bytes, std::string_view text) { appendFrame(bytes, text.data(), text.size()); }

/// Reads consecutive frames. Damage, and a frame past its limit, are InputErrors.
class FrameReader {
 public:
  FrameReader(std::string_view bytes, const Monitor& monitor)
      : rest_(bytes), total_(bytes.size()), monitor_(&monitor) {}

  std::string text(size_t byteLimit) {
    std::string content(nextSize(byteLimit, 1), '\0');
    unpack(content.data(), content.size());
    return content;
  }
  template <typename Item>
  std::vector<Item> array(size_t countLimit) {
    std::vector<Item> items(nextSize(countLimit * sizeof(Item), sizeof(Item)) / sizeof(Item));
    unpack(items.data(), items.size() * sizeof(Item));
    return items;
  }
  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  [[nodiscard]] size_t nextSize(size_t byteLimit, size_t itemBytes) const;
  void unpack(void* into, size_t size);

  std::string_view rest_;
  size_t total_;
  const Monitor* monitor_;
};

[[noreturn]] void failAsDamaged();

}  // namespace wb
