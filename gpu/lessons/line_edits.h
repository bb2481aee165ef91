#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wb {

/// Changes to some lines of a text. Indexes are those of the original, whatever has been changed since. The other
/// lines, a byte-order mark, the kind of line ending and the lack of a last one stay as they are.
class LineEdits {
 public:
  /// `text` must outlive this.
  explicit LineEdits(std::string_view text);

  [[nodiscard]] size_t size() const { return lines_.size(); }
  [[nodiscard]] std::string_view original(size_t index) const { return lines_.at(index).original; }

  void replace(size_t index, std::string content);
  void remove(size_t index);
  /// After that line, and after whatever was added there before.
  void addAfter(size_t index, const std::vector<std::string>& contents);
  [[nodiscard]] std::string text() const;

 private:
  struct Line {
    std::string_view original, ending;
    std::string content;
    bool removed = false;
    std::vector<std::string> added{};
  };

  std::string_view start_;
  std::vector<Line> lines_;
};

}  // namespace wb
