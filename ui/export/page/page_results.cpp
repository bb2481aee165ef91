#include "ui/export/page/page_results.h"

#include <QJsonDocument>

#include "ui/export/page/page_markup.h"
#include "ui/export/page/program_tabs.h"
#include "ui/figure/language.h"

namespace wb {
namespace {

/// The values that a parameter has at these positions, in the order of its control.
std::vector<std::string> valuesAt(const std::vector<Settings>& positions, const Parameter& parameter) {
  std::vector<std::string> values = parameter.values();
  std::erase_if(values, [&](const std::string& value) {
    return std::ranges::none_of(positions, [&](const Settings& each) { return each.at(parameter.name) == value; });
  });
  for (const Settings& position : positions) addMissing(values, {position.at(parameter.name)});
  if (parameter.kind == Parameter::Kind::Number)
    std::ranges::sort(values, {}, [](const std::string& value) { return std::strtod(value.c_str(), nullptr); });
  return values;
}

/// Each Control, with its value at each of the positions.
QJsonArray controlsOver(const std::vector<Settings>& positions, const Experiment& experiment) {
  QJsonArray controls;
  for (const Parameter& parameter : experiment.parameters) {
    const std::vector<std::string> values = valuesAt(positions, parameter);
    if (values.size() < 2) continue;
    QJsonArray labels, at;
    for (const std::string& value : values) labels.append(qstr(parameter.display(value)));
    for (const Settings& position : positions)
      at.append(static_cast<int>(std::ranges::find(values, position.at(parameter.name)) - values.begin()));
    controls.append(QJsonObject{{"label", qstr(translated(parameter.label))},
                                {"slider", parameter.kind == Parameter::Kind::Number},
                                {"values", labels},
                                {"at", at}});
  }
  return controls;
}

}  // namespace

QJsonArray PageResults::tabsOf(const PageOpening& position, const Monitor& monitor) {
  const Scene& scene = position.scene;
  const Presentation& shown = scene.exhibit->presentation;
  const FrameMaker maker(page_, scene.options, monitor);
  const auto* run = shown.results.size() == 1 && !scene.range ? shown.result().as<ExperimentResult>() : nullptr;
  const auto known = std::ranges::find_if(drawn_, [&](const Drawn& each) {
    return run != nullptr && each.experiment == run->experiment && each.settings == run->settings &&
           each.options == scene.options;
  });
  if (known != drawn_.end()) return known->tabs;

  QJsonArray tabs;
  if (shown.result().as<ProgramResult>() != nullptr) {
    tabs = programTabsOf(maker, shown, position.focus, position.seeksStep);
  } else {
    for (size_t index = 0; index < shown.pictures.size(); ++index)
      tabs.append(tabOf(shown.pictures[index], {maker.sheetOf(shown, index)}));
  }
  if (scene.range)
    tabs[static_cast<qsizetype>(scene.picture)] =
        tabOf(shown.pictures[scene.picture], {maker.sheetOf(shown, scene.picture, {}, scene.range)});
  if (run != nullptr) drawn_.push_back({run->experiment, run->settings, scene.options, tabs});
  return tabs;
}

QJsonArray PageResults::storeView(const PageOpening& position, const Monitor& monitor, const Solver& solve) {
  const Presentation& shown = position.scene.exhibit->presentation;
  const auto* program = shown.result().as<ProgramResult>();
  const QString findings = program != nullptr ? htmlOf(findingsInWords(*program)) : QString();
  const QJsonObject view{{"tabs", tabsOf(position, monitor)},
                         {"solution", solve ? solve(position.scene) : QString()},
                         {"why", QString(findings + htmlOf(commentaryOn(position.scene)))},
                         {"output", program != nullptr ? htmlOf(outputOf(*program)) : QString()},
                         {"numbers", htmlOf(numbersOf(shown, false))}};
  // The code is a text of its own, since many positions have the same.
  return page_.store.put(PageStore::Shelf::Views,
                         {QJsonDocument(view).toJson(QJsonDocument::Compact), htmlOfSource(shown.code)});
}

QJsonObject PageResults::add(const PageOpening& opening, const Monitor& monitor, const Solver& solve) {
  const Presentation& shown = opening.scene.exhibit->presentation;
  QJsonArray views{QJsonValue(storeView(opening, monitor, solve))}, controls;
  if (const auto* run = shown.result().as<ExperimentResult>()) {
    const Experiment& experiment = experimentNamed(run->experiment);
    const ResultPtr baseline = shown.results.size() > 1 ? shown.results.back() : nullptr;
    const std::vector<Settings> recorded = experiment.recordedSettings();
    std::vector<Settings> positions{run->settings};
    for (size_t index = 0; index < recorded.size(); ++index) {
      monitor.part(index, recorded.size()).advance(0);
      const ResultPtr result =
          recorded[index] == run->settings ? nullptr : recordings_.find(experiment, recorded[index]);
      if (!result) continue;
      Scene scene{std::make_shared<Exhibit>(present(result, baseline))};
      scene.options = opening.scene.options;
      views.append(storeView({scene}, monitor, solve));
      positions.push_back(recorded[index]);
    }
    controls = controlsOver(positions, experiment);
  }
  const std::string& tab = shown.pictures[opening.scene.picture].key;
  return {{"views", views},
          {"controls", controls},
          {"tab", qstr(tab)},
          {"stage", tab == program_picture::kSteps ? 0 : opening.scene.stage}};
}

}  // namespace wb
