#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "gpu/emulator/device/device.h"

namespace wb::emulator {

/// Runs a few lines of PTX as the kernel `k(a, b)`. Line n of the body is line n of "k.cu". Before it runs, %t is the
/// thread, %blk the block and %i the thread's number in the grid; %a, %b and %s point at `a`, `b` and the shared `s`;
/// %pa and %pb point at their word %i, and %ps at its word %t. %p0…, %r0…, %d0… and %f0… are free.
class Rig {
 public:
  static constexpr std::uint32_t kWords = 4096;

  explicit Rig(DeviceOptions options = {});
  /// `outside` comes before the kernel.
  Launch prepare(const std::string& body, std::uint32_t blocks, std::uint32_t threads, const std::string& outside = {});
  LaunchResult run(const std::string& body, std::uint32_t blocks, std::uint32_t threads,
                   const std::string& outside = {}) {
    return device.launch(prepare(body, blocks, threads, outside));
  }
  std::vector<std::uint32_t> words(Address array, size_t count);

  Device device;
  Address a, b;  ///< kWords each, and zero.
};

/// Each as "race 2 3".
std::vector<std::string> summariesOf(const LaunchResult& result);
const LineCounts& lineOf(const LaunchResult& result, int line);

}  // namespace wb::emulator
