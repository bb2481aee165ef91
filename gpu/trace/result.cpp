#include "gpu/trace/result.h"

#include <array>
#include <cstdlib>

#include "gpu/base/errors.h"
#include "gpu/base/text.h"

namespace wb {
namespace {

[[noreturn]] void failForLackOf(std::string_view key) {
  throw InputError(say("The result is incomplete: it lacks \"{}\"", key));
}

template <typename Map>
const typename Map::mapped_type& required(const Map& map, const std::string& key) {
  const auto found = map.find(key);
  if (found == map.end()) failForLackOf(key);
  return found->second;
}

}  // namespace

const Variant* Result::findVariant(std::string_view key) const {
  const auto found = std::ranges::find(variants, key, &Variant::key);
  return found == variants.end() ? nullptr : &*found;
}

const Variant& Result::variant(std::string_view key) const {
  const Variant* found = findVariant(key);
  if (found == nullptr) failForLackOf(key);
  return *found;
}

const std::vector<double>& Result::values(const std::string& key, size_t atLeast) const {
  const std::vector<double>& found = required(series, key);
  if (found.size() < atLeast) failForLackOf(key);
  return found;
}

const std::string& Result::text(const std::string& key) const { return required(texts, key); }
const std::string& Result::setting(const std::string& name) const { return required(settings, name); }
double Result::number(const std::string& settingName) const {
  return static_cast<double>(std::strtoll(setting(settingName).c_str(), nullptr, 10));
}

const char* keyOf(Origin origin) {
  return std::array{"live", "recorded", "predicted", "imported"}.at(static_cast<size_t>(origin));
}

std::string nameOf(Clock clock) {
  switch (clock) {
    case Clock::Activity: return say("CUPTI activity records");
    case Clock::Events: return say("CUDA events");
    case Clock::Stamps: return say("in-kernel stamps");
    case Clock::HostOnly: return say("host clock");
    case Clock::Model:
    case Clock::Foreign: break;
  }
  return {};
}

std::string provenanceOf(const Result& result) {
  const std::array origins{say("Live"), say("Recorded"), say("Predicted, not measured"), say("Imported")};
  std::vector<std::string> parts{origins.at(static_cast<size_t>(result.origin))};
  const auto add = [&](const std::string& part) {
    if (!part.empty() && std::ranges::find(parts, part) == parts.end()) parts.push_back(part);
  };
  add(result.gpu.name.empty() && result.origin == Origin::Imported ? say("GPU not named in the file")
                                                                   : result.gpu.name);
  if (!result.gpu.driver.empty()) add(say("driver {}", result.gpu.driver));
  add(result.date);
  for (const Variant& variant : result.variants) add(nameOf(variant.clock));
  if (result.texts.contains("profile")) add(say("prediction for {}", result.texts.at("profile")));
  if (result.preliminary) add(say("first pass"));
  return joined(parts, " · ");
}

}  // namespace wb
