#pragma once

#include "gpu/model/trace.h"

namespace wb {

/// One host call of a scenario.
struct ScenarioCall {
  Action action = Action::Other;       ///< Other is work on the host.
  SpanKind work = SpanKind::HostWork;  ///< What it makes the GPU do, for launches, copies and memsets.
  std::uint32_t line = 0;
  std::uint32_t stream = 0;  ///< Index into Scenario::streams.
  std::uint32_t event = 0;   ///< Index into Scenario::events.
  Nanoseconds duration = 0;
  std::uint64_t bytes = 0;
  bool full = false;  ///< A kernel with one block on every SM, which no other such block can join.
  bool pageable = false;
  bool async = false;

  [[nodiscard]] bool givesWork() const { return work >= SpanKind::Kernel; }
  [[nodiscard]] bool awaitsEvent() const { return action == Action::Wait || action == Action::SyncEvent; }
  bool operator==(const ScenarioCall&) const = default;
};

/// A program in the scenario language, with its repeats written out.
struct Scenario {
  static constexpr std::uint32_t kLegacyStream = 0;
  static constexpr std::uint32_t kPerThreadStream = 1;

  std::vector<Stream> streams{{"0", StreamKind::Legacy}, {"perthread", StreamKind::PerThread}};
  std::vector<std::string> events;
  std::vector<ScenarioCall> calls;

  bool operator==(const Scenario&) const = default;
};

namespace scenario_limits {
constexpr size_t kTextBytes = 16 * kMiB;
constexpr size_t kCalls = 200'000;
constexpr size_t kStreams = 256;
constexpr size_t kEvents = 10'000;
constexpr size_t kRepeatDepth = 16;
constexpr std::uint64_t kBytes = 4 * kGiB;         ///< Of one copy, memset or allocation.
constexpr std::uint64_t kTotalBytes = 256 * kGiB;  ///< Of them all.
constexpr Nanoseconds kDuration = 10 * kSecond;    ///< Of one kernel or stretch of host work.
constexpr Nanoseconds kTotalDuration = 600 * kSecond;
}  // namespace scenario_limits

/// Throws InputError with the line and the cause.
Scenario parseScenario(std::string_view text);

/// For each event that no line records, the first call that waits for it. Such a wait is valid CUDA, and does nothing.
std::vector<ScenarioCall> waitsForUnrecordedEvents(const Scenario& scenario);

/// The largest copy or memset in each kind of memory, and the most that the mallocs hold at once.
struct BufferSizes {
  std::uint64_t device = 0, pinned = 0, pageable = 0, allocated = 0;
};
BufferSizes bufferSizesOf(const Scenario& scenario);

/// The CUDA function that a call stands for; empty for host work.
const char* apiNameOf(const ScenarioCall& call);

}  // namespace wb
