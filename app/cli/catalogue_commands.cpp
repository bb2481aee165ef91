#include "app/cli/commands.h"
#include "gpu/base/errors.h"
#include "gpu/base/json.h"
#include "gpu/base/text.h"
#include "gpu/lessons/lesson.h"

namespace wb {
namespace {

Json jsonOf(const Parameter& parameter) {
  Json json{{"name", parameter.name},
            {"label", translated(parameter.label)},
            {"default", parameter.initial},
            {"kind", std::array{"choice", "number", "expression"}.at(static_cast<size_t>(parameter.kind))},
            {"positions", parameter.values()}};
  if (parameter.kind == Parameter::Kind::Number)
    json.update({{"minimum", parameter.range.minimum}, {"maximum", parameter.range.maximum}});
  return json;
}

int listExperiments(bool asJson) {
  Json all = Json::array();
  for (const Experiment& experiment : catalogue()) {
    Json parameters = Json::array();
    if (!asJson) fmt::print("{:20}{}\n", experiment.id, translated(experiment.question));
    for (const Parameter& parameter : experiment.parameters) {
      parameters.push_back(jsonOf(parameter));
      if (!asJson) fmt::print("{:22}{}={}  ({})\n", "", parameter.name, parameter.initial, joined(parameter.values()));
    }
    all.push_back({{"id", experiment.id},
                   {"title", translated(experiment.question)},
                   {"topic", nameOf(experiment.topic)},
                   {"parameters", parameters}});
  }
  if (asJson) fmt::print("{}\n", dumped(all, 2));
  return 0;
}

int listLessons(bool asJson) {
  Json all = Json::array();
  for (const std::string& id : shippedLessonIds()) {
    const Lesson lesson = shippedLesson(id).value_or(Lesson());
    all.push_back({{"id", id}, {"title", translated(lesson.title)}, {"steps", lesson.steps.size()}});
    if (!asJson) fmt::print("{:22}{}\n", id, translated(lesson.title));
  }
  if (asJson) fmt::print("{}\n", dumped(all, 2));
  return 0;
}

struct AccessOptions {
  std::string space, index;
  int bytes = 4;
  int blockWidth = kWarpSize;
  bool json = false;
};

WarpAccess accessOf(const AccessOptions& options) try {
  if (options.blockWidth < 1 || options.blockWidth > 1024)
    throw InputError(say("{} must be a whole number from {} to {}", "--block-width", 1, 1024));
  return parseAccess(options.space == "shared" ? MemorySpace::Shared : MemorySpace::Global, options.index,
                     options.bytes, options.blockWidth);
} catch (const InputError& error) {
  if (error.place().column == 0) throw;
  // A caret under the place, with up to 60 characters on each side of it.
  const size_t place = std::min<size_t>(error.place().column - 1, options.index.size());
  const size_t first = place - std::min<size_t>(place, 60);
  throw InputError(fmt::format("{}\n  {}\n  {}^", error.what(), shortened(options.index.substr(first), 120),
                               std::string(place - first, ' ')));
}

int describeAccess(const AccessOptions& options) {
  const WarpAccess access = accessOf(options);
  const SectorUse use = sectorsOf(access);
  const BankSchedule banks = scheduleBanks(access);
  const Json answer =
      options.space == "shared"
          ? Json{{"passes", banks.passes}, {"ideal_passes", banks.idealPasses}}
          : Json{{"sectors", use.sectors.size()}, {"lines", use.lines.size()}, {"efficiency", use.efficiency()}};
  if (options.json) {
    fmt::print("{}\n", dumped(answer));
  } else {
    for (const auto& entry : answer.items()) fmt::print("{}: {}\n", entry.key(), dumped(entry.value()));
  }
  return 0;
}

}  // namespace

void addCatalogueCommands(CommandLine& commandLine) {
  const auto json = std::make_shared<bool>(false);
  commandLine.add("list", "List the experiments and their parameters", [json] { return listExperiments(*json); })
      .flag("--json", *json, "As JSON");
  commandLine.add("lessons", "List the lessons", [json] { return listLessons(*json); })
      .flag("--json", *json, "As JSON");
  const auto access = std::make_shared<AccessOptions>();
  commandLine
      .add("access", "Work out the passes or sectors of one warp's load", [access] { return describeAccess(*access); })
      .option("SPACE", access->space, "Which memory", {"shared", "global"})
      .required()
      .option("--index", access->index, "A C expression in lane, threadIdx.x and threadIdx.y")
      .required()
      .option("--bytes", access->bytes, "Bytes per element: 1, 2, 4 (the default), 8 or 16")
      .option("--block-width", access->blockWidth, "blockDim.x, 32 by default")
      .flag("--json", access->json, "As JSON");
}

}  // namespace wb
