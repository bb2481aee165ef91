#include "ui/window/scenario_documents.h"

#include <QScopedValueRollback>
#include <QSettings>

#include "gpu/platform/files.h"
#include "gpu/platform/host.h"
#include "gpu/predictor/scenario.h"
#include "ui/figure/language.h"

namespace wb {
namespace {

DocumentKind scenarioKind(const char* id) {
  return {id,
          phrase("Sandbox"),
          phrase("Scenarios"),
          phrase("Save scenario"),
          "sandbox.scenario",
          scenario_limits::kTextBytes};
}

std::string exampleText(const std::string& name) {
  return readFile(installedPath("share/warpboard/scenarios/" + name + ".scenario"), kMiB);
}

}  // namespace

ScenarioDocuments::ScenarioDocuments(Session& session, Documents& documents, LessonDocument& lesson)
    : session_(session),
      documents_(documents),
      lesson_(lesson),
      draft_(scenarioKind("sandbox")),
      file_(scenarioKind("scenario")),
      profile_(session.profile()) {
  openDraft();
  for (Document* holder : {&draft_, &file_}) {
    documents.add(*holder);
    connect(holder, &Document::changed, this, &ScenarioDocuments::changed);
    connect(holder, &Document::replaced, this, [this, holder] {
      emit replaced(holder);
      if (isSubject(*holder)) show(holder->isOpen() ? *holder : draft_);
      if (!holdsOne(*onShow_)) onShow_ = &draft_;
    });
  }
  connect(&lesson, &Document::changed, this, &ScenarioDocuments::followLesson);
  connect(&session, &Session::subjectChanged, this, [this] {
    if (isSubject(draft_) || isSubject(file_)) profile_ = session_.profile();
    if (session_.scenario() == nullptr && lesson_.isOpen()) documents_.setCurrent(lesson_);
    emit changed();
  });
}

void ScenarioDocuments::openDraft() {
  draft_.open(exampleText("pipeline"));
  // Version 0.2 kept the draft among the settings.
  QSettings settings;
  if (!settings.contains("sandbox")) return;
  draft_.setText(settings.value("sandbox").toString().toStdString());
  if (draft_.keepRecoveryCopy()) settings.remove("sandbox");
}

bool ScenarioDocuments::isSubject(const Document& holder) const {
  return onShow_ == &holder && session_.scenario() != nullptr;
}

bool ScenarioDocuments::holdsOne(const Document& holder) const {
  return &holder != &lesson_ ? holder.isOpen() : lesson_.step() != nullptr && lesson_.step()->subject.isScenario();
}

std::string ScenarioDocuments::textOf(const Document& holder) const {
  return &holder != &lesson_ ? holder.text() : holdsOne(holder) ? lesson_.step()->subject.scenario : "";
}

void ScenarioDocuments::show(Document& holder) {
  if (&holder == &lesson_) return emit stepWanted();
  onShow_ = &holder;
  documents_.setCurrent(holder);
  session_.show(ScenarioSubject{holder.text(), profile_});
}

void ScenarioDocuments::yieldToStep() {
  onShow_ = &lesson_;
  documents_.setCurrent(lesson_);
}

void ScenarioDocuments::edit(Document& holder, std::string text) {
  const QScopedValueRollback guard(editing_, true);
  if (&holder != &lesson_) {
    holder.setText(text);
  } else if (holdsOne(holder)) {
    LessonStep step = *lesson_.step();
    step.subject.scenario = text;
    lesson_.editStep(step, LessonDocument::Field::Scenario);
  }
  session_.show(ScenarioSubject{std::move(text), session_.profile()});
}

void ScenarioDocuments::showExample(const std::string& name) {
  if (documents_.open(draft_, exampleText(name))) show(draft_);
}

void ScenarioDocuments::followLesson() {
  const std::pair now{holdsOne(lesson_) ? lesson_.stepIndex() : -1, textOf(lesson_)};
  if (std::exchange(step_, now) != now && !editing_) {
    emit replaced(&lesson_);
    if (isSubject(lesson_)) show(lesson_.step() != nullptr ? lesson_ : draft_);
  }
  emit changed();
}

}  // namespace wb
