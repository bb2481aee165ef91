#include "gpu/source/sweep.h"

#include "gpu/experiments/shared/spec.h"

namespace wb {

ResultPtr sweep(const Parameter& parameter, const std::vector<std::string>& values, Settings settings,
                const ResultSource& source, const Monitor& monitor) {
  if (parameter.kind != Parameter::Kind::Number || values.empty())
    throw InputError(say("{} is not a number, so it cannot be swept", parameter.name));
  Series series;
  Result swept;
  const auto count = static_cast<double>(values.size());
  double done = 0;
  for (const std::string& value : values) {
    settings[parameter.name] = value;
    swept = *source(settings, Monitor(monitor, done / count, (done + 1) / count));
    ++done;
    for (const Variant& variant : swept.variants) {
      series[variant.key + ".x"].push_back(std::stod(value) * parameter.step);
      series[variant.key + ".y"].push_back(totalOf(variant).median);
    }
  }
  swept.sweep = parameter.name;
  swept.settings.erase(parameter.name);
  swept.series = std::move(series);
  swept.variants.clear();
  swept.texts.clear();
  return std::make_shared<Result>(std::move(swept));
}

void presentSweep(const Experiment& experiment, const Result& result, Presentation& presentation) {
  constexpr std::array inks{Ink::First,  Ink::Second, Ink::Third,    Ink::Fourth, Ink::Neutral,
                            Ink::Upload, Ink::Bad,    Ink::HostWork, Ink::Range};
  const Parameter& parameter = experiment.parameter(result.sweep);
  Lines chart{say("Total time, untraced"), {translated(parameter.label), parameter.unit}, {say("Time"), Unit::Time}};
  std::vector<double> allTimes;
  for (const auto& [key, title] : experiment.variants) {
    if (!result.series.contains(std::string(key) + ".x")) continue;
    const std::vector<double>& x = result.values(std::string(key) + ".x");
    const std::vector<double>& y = result.values(std::string(key) + ".y", x.size());
    chart.x.logarithmic = x.front() > 0 && x.back() >= 16 * x.front();
    chart.lines.push_back({translated(title), x, y, inks.at(chart.lines.size() % inks.size())});
    allTimes.insert(allTimes.end(), y.begin(), y.end());
  }
  const Spread times = spreadOf(allTimes);
  chart.y.logarithmic = times.high > 100 * times.low;
  presentation.headline = say("Across \"{}\", the total time runs from {} to {}", translated(parameter.label),
                              presentation.fact("fastest", say("Fastest"), times.low, Unit::Time),
                              presentation.fact("slowest", say("Slowest"), times.high, Unit::Time));
  presentation.picture("sweep", say("Sweep"), {chart});
}

}  // namespace wb
