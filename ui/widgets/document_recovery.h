#pragma once

#include <QLockFile>
#include <optional>

#include "ui/widgets/jobs.h"

namespace wb {

/// All that it takes to go on with a document.
struct Unsaved {
  std::string path;
  std::optional<std::string> saved;  ///< What the edits were made to, so that later changes to the file are noticed.
  std::string text;
};

/// A document's unsaved text, in a file of the user's data folder. A lock tells other windows that its owner is alive.
class RecoveryCopy {
 public:
  RecoveryCopy(QString kind, std::function<void(const std::string& cause)> onFailure);

  /// False after a failure.
  bool write(const Unsaved& unsaved);
  /// On another thread: waiting for the disk would make typing stutter.
  void writeSoon(Unsaved unsaved);
  [[nodiscard]] bool writing() const { return writer_ && writer_->busy(); }
  void remove();
  /// Hands over the newest copy of this kind whose owner is dead, and becomes its owner. False if there is none.
  /// A copy that is damaged, or that `take` refuses with an InputError, is left where it is.
  bool adoptOrphan(const std::function<void(Unsaved)>& take);

  static QString folder();

 private:
  void claimFile();

  QString kind_;
  std::function<void(const std::string&)> onFailure_;
  QString file_;  ///< Empty while there is no copy.
  std::unique_ptr<QLockFile> lock_;
  std::optional<Jobs> writer_;
};

}  // namespace wb
