#pragma once

#include <QObject>
#include <functional>

namespace wb {

/// Where failures and remarks go on their way to a banner.
class Notices : public QObject {
  Q_OBJECT

 public:
  /// Runs a command, and turns its failure into a notice. False unless it succeeded.
  bool attempt(const std::function<void()>& command);

 signals:
  /// An empty message takes the banner away.
  void posted(const QString& message);
};

}  // namespace wb
