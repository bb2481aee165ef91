#include "ui/widgets/document_recovery.h"

#include <QtCore>

#include "gpu/platform/files.h"

namespace wb {
namespace {

constexpr qint32 kRecoveryVersion = 1;

/// Null while a living window holds it.
std::unique_ptr<QLockFile> lockOf(const QString& file) {
  auto lock = std::make_unique<QLockFile>(file + ".lock");
  lock->setStaleLockTime(0);  // Only its owner's death frees it, however long a lecture takes.
  return lock->tryLock() ? std::move(lock) : nullptr;
}

void writeUnsaved(const QString& file, const Unsaved& unsaved) {
  QByteArray bytes;
  QDataStream(&bytes, QIODevice::WriteOnly)
      << kRecoveryVersion << QByteArray::fromStdString(unsaved.path) << unsaved.saved.has_value()
      << QByteArray::fromStdString(unsaved.saved.value_or("")) << QByteArray::fromStdString(unsaved.text);
  writeAtomically(file.toStdString(), std::string_view(bytes.constData(), bytes.size()));
}

std::optional<Unsaved> readUnsaved(const QString& file) {
  QFile source(file);
  if (!source.open(QIODevice::ReadOnly)) return std::nullopt;
  QDataStream stream(&source);
  qint32 version = 0;
  bool hasSaved = false;
  QByteArray path, saved, text;
  stream >> version >> path >> hasSaved >> saved >> text;
  if (stream.status() != QDataStream::Ok || version != kRecoveryVersion) return std::nullopt;
  return Unsaved{path.toStdString(), hasSaved ? std::optional(saved.toStdString()) : std::nullopt, text.toStdString()};
}

}  // namespace

RecoveryCopy::RecoveryCopy(QString kind, std::function<void(const std::string&)> onFailure)
    : kind_(std::move(kind)), onFailure_(std::move(onFailure)) {}

QString RecoveryCopy::folder() {
  return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/warpboard/unsaved";
}

void RecoveryCopy::claimFile() {
  if (!file_.isEmpty()) return;
  QDir().mkpath(folder());
  QFile::setPermissions(folder(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
  file_ = QString("%1/%2.%3").arg(folder(), QUuid::createUuid().toString(QUuid::Id128), kind_);
  lock_ = lockOf(file_);
}

bool RecoveryCopy::write(const Unsaved& unsaved) try {
  writer_.reset();
  claimFile();
  writeUnsaved(file_, unsaved);
  return true;
} catch (const std::runtime_error& error) {
  onFailure_(error.what());
  return false;
}

void RecoveryCopy::writeSoon(Unsaved unsaved) {
  claimFile();
  if (!writer_) writer_.emplace();
  writer_->start({.work = [this, file = file_, unsaved = std::move(unsaved)](const Monitor& /*monitor*/,
                                                                             const Job::Deliver& deliver) {
    try {
      writeUnsaved(file, unsaved);
    } catch (const std::runtime_error& error) {
      deliver([this, cause = std::string(error.what())] { onFailure_(cause); });
    }
  }});
}

void RecoveryCopy::remove() {
  writer_.reset();  // Waits for a write that is under way.
  if (!file_.isEmpty()) QFile::remove(std::exchange(file_, {}));
  lock_.reset();
}

bool RecoveryCopy::adoptOrphan(const std::function<void(Unsaved)>& take) {
  // A crash in the middle of a write leaves half a copy beside the whole one.
  for (const QFileInfo& part : QDir(folder()).entryInfoList({".*.part"}, QDir::Files | QDir::Hidden)) {
    if (part.lastModified().addDays(1) < QDateTime::currentDateTime()) QFile::remove(part.filePath());
  }
  for (const QFileInfo& copy : QDir(folder()).entryInfoList({"*." + kind_}, QDir::Files, QDir::Time)) {
    std::unique_ptr<QLockFile> lock = lockOf(copy.filePath());
    std::optional<Unsaved> unsaved = lock ? readUnsaved(copy.filePath()) : std::nullopt;
    if (!unsaved) continue;
    try {
      take(std::move(*unsaved));
    } catch (const InputError&) {
      continue;
    }
    remove();
    file_ = copy.filePath();
    lock_ = std::move(lock);
    return true;
  }
  return false;
}

}  // namespace wb
