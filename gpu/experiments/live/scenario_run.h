#pragma once

namespace wb {

class RecordingLab;
struct Scenario;

void runScenario(RecordingLab& lab, const Scenario& scenario);
const void* scenarioStampSymbol();

}  // namespace wb
