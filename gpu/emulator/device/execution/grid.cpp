#include "gpu/emulator/device/execution/grid.h"

#include <algorithm>

#include "gpu/emulator/device/execution/banks.h"

namespace wb::emulator {
namespace {

constexpr std::uint32_t kMostWarpsPerSm = 64;
constexpr std::uint32_t kMostBlocksPerSm = 32;

size_t bankBytes(const Program& program, Bank bank) { return program.banks.at(static_cast<size_t>(bank)).bytes; }

}  // namespace

Grid::Grid(const Program& code, const Launch& request, const DeviceOptions& settings, AddressSpace& memory,
           GlobalHistory& past, Address workspace)
    : program(code),
      launch(request),
      options(settings),
      blocks(launch.grid.count()),
      threadsPerBlock(static_cast<std::uint32_t>(launch.block.count())),
      warpsPerBlock((threadsPerBlock + kLanes - 1) / kLanes),
      mostResident(launch.cooperative
                       ? blocks
                       : options.multiprocessors * std::min(kMostBlocksPerSm, kMostWarpsPerSm / warpsPerBlock)),
      origin{&launch, program.info.staticSharedBytes, static_cast<std::uint32_t>(options.multiprocessors), workspace},
      regions(memory, program, launch, past),
      history(past),
      launchBank_(bankBytes(program, Bank::Launch)),
      threadBanks_(warpsPerBlock * bankBytes(program, Bank::Thread)) {
  history.startLaunch(memory.reachableBytes());
  fillBank(program, Bank::Launch, registersOf(0), origin);
  ThreadPosition position = origin;
  for (; position.thread < threadsPerBlock; position.thread += kLanes) {
    fillBank(program, Bank::Thread, registersOf(position.thread / kLanes), position);
  }
}

Registers Grid::registersOf(std::uint32_t warp) const {
  return {{launchBank_.data(), nullptr, threadBanks_.data() + warp * bankBytes(program, Bank::Thread), nullptr}};
}

std::pair<std::uint64_t, std::uint64_t> Grid::takeBlocks() {
  // Neighbouring blocks on one core share its cache. A block that may be waited for must start as soon as it is taken.
  const std::uint64_t count = program.polls ? 1 : std::clamp<std::uint64_t>(blocks / 256, 1, 256);
  const std::uint64_t first = std::min(blocks, nextBlock_.fetch_add(count, std::memory_order_relaxed));
  return {first, std::min(blocks, first + count)};
}

bool Grid::isLastToGiveUp(std::uint64_t progressSeen) {
  const std::lock_guard lock(mutex_);
  if (progressSeen != progress) return false;
  if (std::exchange(givenUpAt_, progressSeen) != progressSeen) givenUp_ = 0;
  return ++givenUp_ >= workers && progressSeen == progress;
}

void Grid::halt(Halt cause) {
  const std::lock_guard lock(mutex_);
  if (!cause_) cause_ = std::move(cause);
  halted_ = true;
}

}  // namespace wb::emulator
