#include "gpu/lessons/line_edits.h"

#include "gpu/base/text.h"

namespace wb {

LineEdits::LineEdits(std::string_view text) {
  const std::vector<std::string_view> lines = linesOf(text);
  start_ = {text.begin(), lines.empty() ? text.end() : lines.front().begin()};
  for (size_t i = 0; i < lines.size(); ++i) {
    const std::string_view ending(lines[i].end(), i + 1 < lines.size() ? lines[i + 1].begin() : text.end());
    lines_.push_back({lines[i], ending, std::string(lines[i])});
  }
}

void LineEdits::replace(size_t index, std::string content) { lines_.at(index).content = std::move(content); }
void LineEdits::remove(size_t index) { lines_.at(index).removed = true; }

void LineEdits::addAfter(size_t index, const std::vector<std::string>& contents) {
  std::vector<std::string>& added = lines_.at(index).added;
  added.insert(added.end(), contents.begin(), contents.end());
}

std::string LineEdits::text() const {
  const std::string_view usual = lines_.empty() || lines_.front().ending.empty() ? "\n" : lines_.front().ending;
  std::string text(start_);
  std::string_view ending;
  for (const Line& line : lines_) {
    if (!line.removed) text.append(line.content).append(ending = line.ending.empty() ? usual : line.ending);
    for (const std::string& added : line.added) text.append(added).append(ending = usual);
  }
  if (!lines_.empty() && lines_.back().ending.empty()) text.resize(text.size() - ending.size());
  return text;
}

}  // namespace wb
