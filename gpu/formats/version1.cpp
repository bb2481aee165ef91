#include "gpu/formats/version1.h"

#include "gpu/base/json.h"
#include "gpu/formats/frames.h"

namespace wb::version1 {

Json tagged(Json description) {
  const auto ofScenario = [](const Json& variant) {
    return variant.at("key") == ScenarioResult::kPredicted || variant.at("key") == ScenarioResult::kMeasured;
  };
  const auto has = [&](const char* key) { return !description.at(key).get_ref<const std::string&>().empty(); };
  if (has("sweep")) {
    description.update({{"kind", "sweep"}, {"parameter", description.at("sweep")}, {"curves", Json::object()}});
  } else if (has("experiment")) {
    description["kind"] = "experiment";
  } else if (has("code") && std::ranges::any_of(description.at("variants"), ofScenario)) {
    description.update({{"kind", "scenario"}, {"predictedFor", description.at("texts").value("profile", "")}});
  } else {
    description["kind"] = "trace";
  }
  return description;
}

void addCurves(SweepResult& sweep, const Series& series) {
  for (const auto& [name, xs] : series) {
    if (!name.ends_with(".x")) continue;
    const std::string variant = name.substr(0, name.size() - 2);
    const auto times = series.find(variant + ".y");
    if (times == series.end() || times->second.size() != xs.size()) failAsDamaged();
    for (size_t i = 0; i < xs.size(); ++i) sweep.curves[variant].push_back({xs[i], times->second[i]});
  }
}

}  // namespace wb::version1
