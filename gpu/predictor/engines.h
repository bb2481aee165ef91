#pragma once

#include <array>
#include <deque>
#include <map>
#include <optional>

#include "gpu/predictor/agenda.h"
#include "gpu/predictor/profile.h"
#include "gpu/predictor/scenario.h"

// The hardware that the predictor models. None of this is promised by CUDA; docs/predictor.md has the evidence.
namespace wb {

/// What engines need from the simulation. Work is known by the index of its call.
struct Workshop {
  const std::vector<ScenarioCall>& calls;
  const GpuProfile& profile;
  Agenda& agenda;
  std::function<void(std::uint32_t)> started;
  std::function<void(std::uint32_t)> finished;
};

/// Hands kernels' blocks to SMs strictly in the order in which the kernels became ready.
class BlockScheduler {
 public:
  explicit BlockScheduler(Workshop& shop) : shop_(shop), freeSms_(static_cast<int>(shop.profile.multiprocessors)) {}
  /// Also takes memsets and device copies, which are kernels of the driver's.
  void add(std::uint32_t work);

 private:
  void dispatch();
  void occupy(std::uint32_t work, int sms, bool lastBlocks);

  Workshop& shop_;
  std::deque<std::uint32_t> waiting_;
  int freeSms_;           ///< Those that could take a block of a full kernel.
  int placedBlocks_ = 0;  ///< Of the kernel at the head.
  int resident_ = 0;
  Nanoseconds memoryBusyUntil_ = 0;
};

/// Moves one copy at a time in each direction, or one in all where there is a single engine.
class CopyEngines {
 public:
  explicit CopyEngines(Workshop& shop) : shop_(shop) {}
  /// A copy with `stagedSince` goes at the speed at which the host fills or empties its staging buffers. The host
  /// can fill them from that time on, while the copy still waits.
  void add(std::uint32_t work, std::uint32_t queue, std::optional<Nanoseconds> stagedSince);
  /// How long other work would wait for the engine that downloads: to the end of its copy or of its time slice.
  [[nodiscard]] Nanoseconds untilDownloadsYield() const;

 private:
  struct Copy {
    std::uint32_t work = kNone;
    std::optional<Nanoseconds> stagedSince{};
  };
  struct Engine {
    std::map<std::uint32_t, std::deque<Copy>> waiting;  ///< By hardware queue; none is empty.
    Copy current;
    bool busy = false;
    std::uint32_t queue = 0;  ///< The one being served.
    Nanoseconds busySince = 0;
    double bytesLeft = 0;
    double hostRate = 0;  ///< The most that the host can supply or take.
    double rate = 0;
    std::uint32_t forecast = 0;  ///< Counts changes of rate; each makes the scheduled end obsolete.
  };
  void startNext(Engine& engine);
  [[nodiscard]] double hostRateOf(const Copy& copy) const;
  void account();
  void forecastEnds();

  Workshop& shop_;
  std::array<Engine, 2> engines_;
  Nanoseconds accountedUntil_ = 0;
};

}  // namespace wb
