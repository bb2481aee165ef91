#pragma once

#include "ui/lecture/lesson_document.h"
#include "ui/widgets/documents.h"
#include "ui/widgets/session.h"

namespace wb {

/// The three scenarios that can be edited, none of which replaces another: the sandbox's draft, an opened file, and
/// that of the lesson's chosen step. Each is named by the document that holds it.
class ScenarioDocuments : public QObject {
  Q_OBJECT

 public:
  ScenarioDocuments(Session& session, Documents& documents, LessonDocument& lesson);

  Document& draft() { return draft_; }
  Document& file() { return file_; }
  /// The holder of the scenario that is, or was last, on show.
  [[nodiscard]] Document& onShow() const { return *onShow_; }
  [[nodiscard]] bool holdsOne(const Document& holder) const;
  [[nodiscard]] std::string textOf(const Document& holder) const;

  void show(Document& holder);
  /// The lesson's step is about to be made the subject.
  void yieldToStep();
  void edit(Document& holder, std::string text);
  /// Puts a shipped scenario in the draft, with the user's leave.
  void showExample(const std::string& name);

 signals:
  void changed();
  /// Its scenario is another one, and not through edit().
  void replaced(wb::Document* holder);
  void stepWanted();

 private:
  void openDraft();
  void followLesson();
  [[nodiscard]] bool isSubject(const Document& holder) const;

  Session& session_;
  Documents& documents_;
  LessonDocument& lesson_;
  Document draft_, file_;
  Document* onShow_ = &draft_;
  GpuProfile profile_;  ///< Of the draft and the file. A step has its own.
  /// The chosen step and its scenario, as last seen.
  std::pair<int, std::string> step_{-1, ""};
  bool editing_ = false;
};

}  // namespace wb
