#include "gpu/engine/source.h"
#include "gpu/predictor/predictor.h"

namespace wb {
namespace {

ScenarioResult predictionOf(const ScenarioSubject& subject) {
  ScenarioResult prediction = predict(subject.text, subject.profile);
  prediction.title = subject.title;
  return prediction;
}

}  // namespace

ResultPtr obtain(const ScenarioSubject& subject, const LiveSource& source, const Monitor& monitor) {
  ScenarioResult prediction = predictionOf(subject);
  auto measured = expect<ScenarioResult>(source.runner.run(ScenarioRequest{subject.text, source.clock}, monitor));
  measured.title = subject.title;
  measured.predictedFor = prediction.gpu.name;
  measured.variants.insert(measured.variants.begin(), std::move(prediction.variants.front()));
  addMissing(measured.warnings, prediction.warnings);
  return share(std::move(measured));
}

ResultPtr obtain(const ScenarioSubject& subject, const OfflineSource& /*source*/, const Monitor& /*monitor*/) {
  return share(predictionOf(subject));
}

bool isInstant(const ScenarioSubject& subject) try {
  constexpr size_t mostBytes = 32 * kKiB;
  constexpr size_t mostCalls = 1000;
  return subject.text.size() <= mostBytes && parseScenario(subject.text).calls.size() <= mostCalls;
} catch (const InputError&) {
  return true;
}

}  // namespace wb
