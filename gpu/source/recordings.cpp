#include "gpu/source/recordings.h"

#include <cmath>

#include "gpu/base/text.h"
#include "gpu/platform/files.h"
#include "gpu/platform/host.h"

namespace wb {
namespace {

std::string valueIn(const Settings& settings, const Parameter& parameter) {
  const auto found = settings.find(parameter.name);
  return found == settings.end() ? parameter.initial : found->second;
}

double numberIn(const std::string& value) { return std::strtod(value.c_str(), nullptr); }

}  // namespace

void Recordings::prefer(const Archive& archive) {
  std::map<std::string, Archive> opened;
  for (const Archive::Entry& entry : archive.entries) opened[entry.experiment].entries.push_back(entry);
  opened.merge(archives_);
  archives_ = std::move(opened);
  ++generation_;
}

const Archive& Recordings::archiveOf(const Experiment& experiment) {
  if (!archives_.contains(experiment.id)) {
    const std::string path = installedPath("share/warpboard/recordings/" + experiment.id + ".warpboard");
    if (!pathExists(path)) throw RunError(say("There is no recording of {}: {} is missing", experiment.id, path));
    archives_[experiment.id] = Archive::load(path);
  }
  return archives_[experiment.id];
}

ResultPtr Recordings::find(const Experiment& experiment, const Settings& settings) {
  const Archive::Entry* entry = archiveOf(experiment).find(experiment.id, settings);
  return entry != nullptr ? Archive::unpack(*entry) : nullptr;
}

ResultPtr Recordings::require(const Experiment& experiment, const Settings& settings) {
  if (ResultPtr result = find(experiment, settings)) return result;
  for (const Parameter& parameter : experiment.parameters) {
    const std::vector<std::string> recorded = values(experiment, parameter);
    const std::string value = valueIn(settings, parameter);
    if (std::ranges::find(recorded, value) != recorded.end()) continue;
    throw InputError(say("{}={} was not recorded, and measuring it needs a GPU. The recorded values are: {}",
                         parameter.name, shortened(value), joined(recorded)));
  }
  throw InputError(say("This combination of values was not recorded. The nearest is: {}",
                       experiment.describe(nearest(experiment, settings))));
}

std::vector<std::string> Recordings::values(const Experiment& experiment, const Parameter& parameter) {
  std::vector<std::string> recorded;
  for (const Archive::Entry& entry : archiveOf(experiment).entries) {
    std::string value = valueIn(entry.settings, parameter);
    if (std::ranges::find(recorded, value) == recorded.end()) recorded.push_back(std::move(value));
  }
  if (parameter.kind == Parameter::Kind::Number) std::ranges::sort(recorded, {}, numberIn);
  return recorded;
}

Settings Recordings::nearest(const Experiment& experiment, const Settings& wanted, const std::string& held) {
  const auto distance = [&](const Archive::Entry& entry) {
    double sum = 0;
    for (const Parameter& parameter : experiment.parameters) {
      const std::string have = valueIn(entry.settings, parameter);
      const std::string want = valueIn(wanted, parameter);
      const double gap = parameter.kind == Parameter::Kind::Number
                             ? std::abs(std::log1p(numberIn(have)) - std::log1p(numberIn(want)))
                         : have != want ? 1
                                        : 0;
      sum += parameter.name == held ? 1e6 * gap : gap;
    }
    return sum;
  };
  const std::vector<Archive::Entry>& entries = archiveOf(experiment).entries;
  return entries.empty() ? wanted : std::ranges::min_element(entries, {}, distance)->settings;
}

ResultPtr unmeasured(const Experiment& experiment, const Settings& settings) {
  auto result = std::make_shared<Result>();
  result->origin = Origin::Predicted;
  result->experiment = experiment.id;
  result->settings = settings;
  result->code = experiment.shownCode();
  return result;
}

}  // namespace wb
