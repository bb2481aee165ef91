#include "gpu/model/provenance.h"

#include <algorithm>
#include <array>

namespace wb {

const char* keyOf(Origin origin) {
  return std::array{"live", "recorded", "predicted", "imported", "emulated"}.at(static_cast<size_t>(origin));
}

void addMissing(std::vector<std::string>& texts, const std::vector<std::string>& more) {
  for (const std::string& text : more) {
    if (std::ranges::find(texts, text) == texts.end()) texts.push_back(text);
  }
}

}  // namespace wb
