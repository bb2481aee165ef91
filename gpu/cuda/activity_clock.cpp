#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "gpu/base/errors.h"
#include "gpu/cuda/clocks.h"
#include "gpu/cuda/cupti.h"
#include "gpu/platform/host.h"

namespace wb {
namespace {

struct Collected {
  std::mutex mutex;
  std::vector<std::pair<Activity, std::string>> records;
  std::string problem;  ///< Why CUPTI cannot be used in this process.
};

Collected& collected() {
  static Collected* const instance = [] {
    auto* created = new Collected;
    try {
      Cupti::open([created](const Activity& activity, const char* name) {
        const std::scoped_lock lock(created->mutex);
        created->records.emplace_back(activity, activity.kind == SpanKind::Kernel ? name : "");
      });
    } catch (const RunError& error) {
      created->problem = error.what();
    }
    return created;
  }();
  return *instance;
}

std::vector<std::pair<Activity, std::string>> takeRecords() {
  Cupti::flush(true);
  const std::scoped_lock lock(collected().mutex);
  return std::exchange(collected().records, {});
}

class ActivityClock : public GpuClock {
 public:
  ActivityClock() {
    if (!collected().problem.empty()) throw RunError(collected().problem);
    try {
      Cupti::enable(Cupti::Scope::Experiment);
    } catch (const RunError&) {
      Cupti::disable(Cupti::Scope::Experiment);
      throw;
    }
  }
  ~ActivityClock() override { Cupti::disable(Cupti::Scope::Experiment); }

  void finish(std::vector<Repeat>& repeats) override {
    struct Place {
      Repeat* repeat;
      size_t call;
    };
    // CUPTI's record of a call lies inside ours, on the same thread; its correlation id leads on to the GPU's records.
    std::map<std::pair<std::uint32_t, Nanoseconds>, Place> callsByEnd;
    for (Repeat& repeat : repeats) {
      for (size_t i = 0; i < repeat.calls.size(); ++i) {
        const HostCall& call = repeat.calls[i];
        if (call.givesWork() && !call.invisibleToCupti) callsByEnd[{call.thread, call.end}] = {&repeat, i};
      }
    }
    const auto records = takeRecords();
    std::unordered_map<std::uint32_t, Place> callsByCorrelation;
    for (const auto& [activity, name] : records) {
      if (activity.type == Activity::Type::Dropped) throw RunError("CUPTI lost records");
      const auto found = callsByEnd.lower_bound({activity.thread, activity.end});
      if (activity.kind != SpanKind::RuntimeCall || found == callsByEnd.end()) continue;
      const HostCall& call = found->second.repeat->calls[found->second.call];
      if (call.thread == activity.thread && call.start <= activity.start)
        callsByCorrelation[activity.correlation] = found->second;
    }
    std::unordered_map<std::string, std::string> readable;
    for (const auto& [activity, name] : records) {
      const auto found = callsByCorrelation.find(activity.correlation);
      if (activity.kind < SpanKind::Kernel || activity.end == 0 || found == callsByCorrelation.end()) continue;
      const auto [repeat, call] = found->second;
      if (!readable.contains(name)) readable[name] = shortKernelName(demangled(name));
      repeat->work.push_back({call, activity.start, activity.end, readable[name], activity.amount, activity.kind});
      callsByEnd.erase({repeat->calls[call].thread, repeat->calls[call].end});
    }
    if (!callsByEnd.empty()) throw RunError("CUPTI did not report all of the GPU's work");
  }
};

}  // namespace

std::unique_ptr<GpuClock> makeActivityClock() { return std::make_unique<ActivityClock>(); }

}  // namespace wb
