#include "gpu/emulator/runtime/launch_thread.h"

#include <thread>

#include "gpu/emulator/runtime/session.h"

namespace wb::emulator {
namespace {

/// Blocks also poll for each other, but not for this long without a break.
constexpr Nanoseconds kPollingBeforeHostGoesOn = 100 * kMillisecond;
constexpr Nanoseconds kBreakInPolling = 20 * kMillisecond;

struct Meeting {
  std::mutex mutex;
  std::condition_variable changed;
  std::optional<LaunchResult> result;
  bool hostWentOn = false;
  Nanoseconds pollingSince = 0, lastPoll = 0;

  bool notePoll() {
    const std::lock_guard guard(mutex);
    const Nanoseconds now = hostNow();
    if (now - lastPoll > kBreakInPolling) pollingSince = now;
    lastPoll = now;
    if (!hostWentOn && now - pollingSince > kPollingBeforeHostGoesOn) {
      hostWentOn = true;
      changed.notify_one();
    }
    return hostWentOn;
  }
};

LaunchResult launchOrStop(Device& device, const Launch& launch) {
  LaunchResult result;
  currentLaunch = &launch.source;
  session().stopOnError(launch.source, [&] { result = device.launch(launch); });
  currentLaunch = nullptr;
  return result;
}

}  // namespace

std::optional<LaunchResult> launchBesideHost(Device& device, Scheduler& scheduler, RuntimeLock& lock,
                                             const StepPtr& step, Launch launch,
                                             std::function<void(const LaunchResult&)> later) {
  const auto meeting = std::make_shared<Meeting>();
  launch.waitForHost = [meeting, &scheduler] { return meeting->notePoll() && !scheduler.hostSeemsStuck(); };
  std::thread([&device, &scheduler, &lock, meeting, step, launch = std::move(launch), later = std::move(later)] {
    LaunchResult result = launchOrStop(device, launch);
    std::unique_lock guard(meeting->mutex);
    if (!meeting->hostWentOn) {
      meeting->result = std::move(result);
      meeting->changed.notify_one();
      return;
    }
    guard.unlock();
    const std::lock_guard runtime(lock);
    later(result);
    scheduler.releaseDevice(step);
  }).detach();

  std::unique_lock guard(meeting->mutex);
  meeting->changed.wait(guard, [&] { return meeting->result || meeting->hostWentOn; });
  if (meeting->hostWentOn) scheduler.holdDevice(step);
  return std::move(meeting->result);
}

}  // namespace wb::emulator
