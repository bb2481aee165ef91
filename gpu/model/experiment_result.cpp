#include "gpu/model/experiment_result.h"

#include <cstdlib>

namespace wb {
namespace {

template <typename Map>
const typename Map::mapped_type& required(const Map& map, const std::string& key) {
  const auto found = map.find(key);
  if (found == map.end()) failForLackOf(key);
  return found->second;
}

}  // namespace

const std::vector<double>& ExperimentResult::values(const std::string& key, size_t atLeast) const {
  const std::vector<double>& found = required(series, key);
  if (found.size() < atLeast) failForLackOf(key);
  return found;
}

const std::string& ExperimentResult::text(const std::string& key) const { return required(texts, key); }
const std::string& ExperimentResult::setting(const std::string& name) const { return required(settings, name); }
double ExperimentResult::number(const std::string& settingName) const {
  return static_cast<double>(std::strtoll(setting(settingName).c_str(), nullptr, 10));
}

void ExperimentResult::append(ExperimentResult part) {
  std::ranges::move(part.variants, std::back_inserter(variants));
  series.merge(part.series);
  texts.merge(part.texts);
  addMissing(checks, part.checks);
  addMissing(warnings, part.warnings);
}

}  // namespace wb
