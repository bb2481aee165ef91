#pragma once

#include <optional>

#include "gpu/emulator/device/device.h"
#include "gpu/emulator/runtime/scheduler.h"

namespace wb::emulator {

/// Runs a launch on a thread of its own, for a kernel that may be waiting for the host to set a flag. The caller holds
/// the lock, and gets the result unless the kernel has polled for a while. In that case the scheduler holds the step
/// open so that the program can go on, and `later` is called, with the lock, once the kernel has ended.
std::optional<LaunchResult> launchBesideHost(Device& device, Scheduler& scheduler, RuntimeLock& lock,
                                             const StepPtr& step, Launch launch,
                                             std::function<void(const LaunchResult&)> later);

}  // namespace wb::emulator
