#include "ui/lecture/show_step.h"

#include "gpu/engine/staging.h"

namespace wb {

const GpuProfile& lessonProfile() {
  static const GpuProfile profile = GpuProfile::load("h200");
  return profile;
}

void prepareForStep(Session& session, const LessonStep& step) {
  if (session.options() != step.view.options) session.setOptions(step.view.options);
  std::optional<Subject> baseline;
  if (step.view.baseline) baseline = recordedSubjectOf(*step.view.baseline, session.engine(), lessonProfile());
  session.setBaseline(std::move(baseline));
}

void showSubjectOf(Session& session, const LessonStep& step) {
  // With a GPU, the session keeps an experiment's last picture until the new run answers. A step starts from its own.
  const bool again = session.experiment() != nullptr && session.experiment()->id == step.subject.experiment;
  if (again && session.live() && step.subject.sweep.empty()) {
    Engine& engine = session.engine();
    session.show(SavedSubject{engine.resultOf(recordedSubjectOf(step.subject, engine, lessonProfile()))});
  }
  session.show(subjectOf(step.subject, lessonProfile()));
}

Scene sceneOf(const StepView& view, std::shared_ptr<Exhibit> exhibit, const Theme& theme) {
  const size_t picture = exhibit ? exhibit->presentation.pictureIndexOrFirst(view.picture) : 0;
  return {std::move(exhibit), picture, &theme, view.options, view.zoom, view.stage};
}

}  // namespace wb
