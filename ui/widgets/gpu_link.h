#pragma once

#include "gpu/engine/engine.h"
#include "ui/widgets/jobs.h"

namespace wb {

/// The window's line to a GPU. Everything that uses the GPU goes through its one queue, so nothing disturbs a run.
class GpuLink : public QObject {
  Q_OBJECT

 public:
  enum class State : std::uint8_t { Offline, Connecting, Ready };
  using Work = std::function<void(const Monitor&, const Job::Deliver&)>;

  explicit GpuLink(Engine& engine) : engine_(engine) {}

  void connectTo(const RunnerAddress& address);
  /// Replaces what is running. It first reaches the GPU again if need be, and says so if it cannot.
  void measure(Work work);
  /// Stops what is running, and then does `work` behind a progress dialog. Throws what it throws.
  void runAlone(QWidget* parent, const QString& label, const std::function<void(const Monitor&)>& work);
  void cancel();

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] bool ready() const { return state_ == State::Ready; }
  [[nodiscard]] bool measuring() const { return jobs_.busy() && purpose_ == Purpose::Measuring; }
  [[nodiscard]] const std::vector<std::string>& gpus() const { return gpus_; }
  /// Why it is offline.
  [[nodiscard]] const QString& problem() const { return problem_; }
  [[nodiscard]] const RunnerAddress& address() const { return address_; }

 signals:
  void changed();
  void found();
  void lost();
  void progressed(double fraction);
  void notice(const QString& message);

 private:
  /// Only a check is silent when there is no GPU.
  enum class Purpose : std::uint8_t { Checking, Connecting, Measuring };

  void start(Purpose purpose, Work work = {});
  void ended(const std::exception_ptr& failure);
  void goOnline(const std::vector<std::string>& gpus);
  void goOffline(const QString& problem);

  Engine& engine_;
  RunnerAddress address_;
  State state_ = State::Offline;
  Purpose purpose_ = Purpose::Checking;
  std::vector<std::string> gpus_;
  QString problem_;
  Jobs jobs_;
};

}  // namespace wb
