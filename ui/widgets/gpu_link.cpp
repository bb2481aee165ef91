#include "ui/widgets/gpu_link.h"

#include <QScopeGuard>

#include "ui/figure/language.h"

namespace wb {

void GpuLink::connectTo(const RunnerAddress& address) try {
  static_cast<void>(address.command(RunnerStart::Warm));
  address_ = address;
  state_ = State::Connecting;
  start(address == RunnerAddress() ? Purpose::Checking : Purpose::Connecting);
} catch (const InputError& error) {
  emit notice(qstr(error.what()));
}

void GpuLink::measure(Work work) { start(Purpose::Measuring, std::move(work)); }

void GpuLink::runAlone(QWidget* parent, const QString& label, const std::function<void(const Monitor&)>& work) {
  purpose_ = Purpose::Checking;
  const auto checkAfterwards = qScopeGuard([this] { start(Purpose::Checking); });
  jobs_.runWithProgress(parent, label, work);
}

void GpuLink::cancel() {
  if (measuring()) start(Purpose::Checking);  // A cancel may cost the runner its life.
}

void GpuLink::start(Purpose purpose, Work work) {
  purpose_ = purpose;
  // A link that was ready counts as ready while it is being checked, so that clicks meanwhile still run live.
  if (!ready()) state_ = State::Connecting;
  const auto connectAndWork = [this, address = address_, work = std::move(work)](const Monitor& monitor,
                                                                                 const Job::Deliver& deliver) {
    try {
      engine_.setAddress(address);
      deliver([this, gpus = engine_.connect(monitor)] { goOnline(gpus); });
    } catch (const RunError& error) {
      return deliver([this, problem = qstr(error.what())] { goOffline(problem); });
    }
    if (work) work(monitor, deliver);
  };
  jobs_.start({.work = connectAndWork,
               .onProgress = [this](double fraction) { emit progressed(fraction); },
               .onEnd =
                   [this](const std::exception_ptr& failure, bool cancelled) {
                     if (!cancelled) ended(failure);
                   }});
  emit changed();
}

void GpuLink::ended(const std::exception_ptr& failure) {
  try {
    if (failure) std::rethrow_exception(failure);
  } catch (const std::exception& error) {
    emit notice(qstr(error.what()));
    // Start the next runner now. If that fails too, the GPU is gone and the recordings take over.
    if (purpose_ == Purpose::Measuring) start(Purpose::Checking);
  }
  emit changed();
}

void GpuLink::goOnline(const std::vector<std::string>& gpus) {
  gpus_ = gpus;
  if (std::exchange(state_, State::Ready) != State::Ready) emit found();
  emit changed();
}

void GpuLink::goOffline(const QString& problem) {
  const bool wasReady = std::exchange(state_, State::Offline) == State::Ready;
  const bool announce = wasReady || purpose_ != Purpose::Checking;
  purpose_ = Purpose::Checking;
  problem_ = problem;
  gpus_.clear();
  emit changed();
  emit lost();
  if (announce) emit notice(qsay("{}. Warpboard goes on from recordings.", problem.toStdString()));
}

}  // namespace wb
