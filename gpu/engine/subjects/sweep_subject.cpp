#include "gpu/base/text.h"
#include "gpu/engine/source.h"

namespace wb {
namespace {

template <typename From>
ResultPtr sweepThrough(const std::vector<std::string>& values, const SweepSubject& subject, const From& source,
                       const Monitor& monitor) {
  const Parameter& parameter = *subject.parameter;
  if (parameter.kind != Parameter::Kind::Number || values.empty())
    throw InputError(say("{} is not a number, so it cannot be swept", parameter.name));
  SweepResult sweep;
  sweep.experiment = subject.experiment->id;
  sweep.parameter = parameter.name;
  sweep.settings = subject.settings;
  sweep.settings.erase(parameter.name);
  ExperimentSubject position{subject.experiment, subject.settings};
  for (size_t i = 0; i < values.size(); ++i) {
    position.settings[parameter.name] = values[i];
    const ResultPtr result = obtain(position, source, monitor.part(i, values.size()));
    const ExperimentResult& run = *result->as<ExperimentResult>();
    sweep.origin = run.origin;
    sweep.gpu = run.gpu;
    sweep.date = run.date;
    sweep.code = run.code;
    addMissing(sweep.warnings, run.warnings);
    addMissing(sweep.checks, run.checks);
    for (const Variant& variant : run.variants)
      sweep.curves[variant.key].push_back({run.number(parameter.name) * parameter.step, totalOf(variant).median});
  }
  return share(std::move(sweep));
}

}  // namespace

ResultPtr obtain(const SweepSubject& subject, const LiveSource& source, const Monitor& monitor) {
  return sweepThrough(subject.parameter->values(), subject, LiveSource{source.runner, source.clock}, monitor);
}

ResultPtr obtain(const SweepSubject& subject, const OfflineSource& source, const Monitor& monitor) {
  return sweepThrough(source.recordings.values(*subject.experiment, *subject.parameter), subject, source, monitor);
}

}  // namespace wb
