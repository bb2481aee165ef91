#include "gpu/predictor/engines.h"

#include <cmath>
#include <utility>

namespace wb {
namespace {

Nanoseconds startDelay(const Workshop& shop) { return std::llround(shop.profile.startDelay * 1e3); }

}  // namespace

void BlockScheduler::add(std::uint32_t work) {
  shop_.agenda.after(startDelay(shop_), [this, work] {
    waiting_.push_back(work);
    dispatch();
  });
}

void BlockScheduler::dispatch() {
  const auto allSms = static_cast<int>(shop_.profile.multiprocessors);
  while (!waiting_.empty() && (placedBlocks_ > 0 || resident_ < shop_.profile.residentKernels)) {
    const std::uint32_t work = waiting_.front();
    const bool full = shop_.calls[work].full;
    if (full && freeSms_ == 0) return;  // Everything behind it waits too, however small.
    // A small kernel prefers an idle SM, which is then set up for little shared memory and so is lost to full kernels.
    // With none idle it fits beside a full block, and is in nobody's way.
    const int sms = std::min(freeSms_, full ? allSms - placedBlocks_ : 1);
    if (placedBlocks_ == 0) ++resident_;
    occupy(work, sms, !full || placedBlocks_ + sms == allSms);
  }
}

void BlockScheduler::occupy(std::uint32_t work, int sms, bool lastBlocks) {
  const ScenarioCall& call = shop_.calls[work];
  Nanoseconds duration = call.duration;
  if (call.work != SpanKind::Kernel) {
    // These use all of the memory's bandwidth, so they take turns.
    const double rate = call.work == SpanKind::Memset ? shop_.profile.memset : shop_.profile.deviceCopy;
    memoryBusyUntil_ =
        std::max(memoryBusyUntil_, shop_.agenda.now()) + std::llround(static_cast<double>(call.bytes) / rate);
    duration = memoryBusyUntil_ - shop_.agenda.now();
  }
  if (placedBlocks_ == 0) shop_.started(work);
  freeSms_ -= sms;
  placedBlocks_ = lastBlocks ? 0 : placedBlocks_ + sms;
  if (lastBlocks) waiting_.pop_front();
  shop_.agenda.after(duration, [this, work, sms = static_cast<std::int16_t>(sms), lastBlocks] {
    freeSms_ += sms;
    if (lastBlocks) {
      --resident_;
      shop_.finished(work);
    }
    dispatch();
  });
}

void CopyEngines::add(std::uint32_t work, std::uint32_t queue, std::optional<Nanoseconds> stagedSince) {
  const bool down = shop_.calls[work].work == SpanKind::Download;
  Engine& engine = engines_[shop_.profile.copyEngines > 1 && down ? 1 : 0];
  queue = 2 * queue + (down ? 1 : 0);  // A single engine serves the queues of both directions.
  engine.waiting[queue].push_back({work, stagedSince});
  if (engine.busy) return;
  engine.queue = queue;
  engine.busySince = shop_.agenda.now();
  startNext(engine);
}

Nanoseconds CopyEngines::untilDownloadsYield() const {
  constexpr Nanoseconds timeSlice = 1 << 20;
  const Engine& engine = engines_[shop_.profile.copyEngines > 1 ? 1 : 0];
  if (engine.current.work == kNone || engine.current.stagedSince) return 0;
  const Nanoseconds now = shop_.agenda.now();
  return std::min<Nanoseconds>(accountedUntil_ + std::llround(engine.bytesLeft / engine.rate) - now,
                               timeSlice - (now - engine.busySince) % timeSlice);
}

double CopyEngines::hostRateOf(const Copy& copy) const {
  const ScenarioCall& call = shop_.calls[copy.work];
  const GpuProfile& profile = shop_.profile;
  if (!copy.stagedSince) return INFINITY;
  if (call.work == SpanKind::Download) return profile.pageableDownload;
  const double stagedAhead = std::min(
      profile.stagingKib * kKiB, static_cast<double>(shop_.agenda.now() - *copy.stagedSince) * profile.pageableUpload);
  const auto bytes = static_cast<double>(call.bytes);
  return profile.pageableUpload * bytes / std::max(1.0, bytes - stagedAhead);
}

void CopyEngines::startNext(Engine& engine) {
  engine.busy = !engine.waiting.empty();
  if (!engine.busy) return;
  // An engine stays with one queue for as long as that has copies ready, and then moves round to the next.
  auto served = engine.waiting.lower_bound(engine.queue);
  if (served == engine.waiting.end()) served = engine.waiting.begin();
  engine.queue = served->first;
  shop_.agenda.after(startDelay(shop_), [this, &engine, served] {
    account();
    engine.current = served->second.front();
    served->second.pop_front();
    if (served->second.empty()) engine.waiting.erase(served);
    engine.bytesLeft = static_cast<double>(shop_.calls[engine.current.work].bytes);
    engine.hostRate = hostRateOf(engine.current);
    shop_.started(engine.current.work);
    forecastEnds();
  });
}

void CopyEngines::account() {
  for (Engine& engine : engines_)
    engine.bytesLeft -= engine.rate * static_cast<double>(shop_.agenda.now() - accountedUntil_);
  accountedUntil_ = shop_.agenda.now();
}

void CopyEngines::forecastEnds() {
  const GpuProfile& profile = shop_.profile;
  const bool duplex = std::ranges::all_of(
      engines_, [](const Engine& engine) { return engine.current.work != kNone && !engine.current.stagedSince; });
  for (Engine& engine : engines_) {
    if (engine.current.work == kNone) continue;
    const auto index = static_cast<std::uint32_t>(&engine - engines_.data());
    const bool up = shop_.calls[engine.current.work].work == SpanKind::Upload;
    engine.rate =
        std::min(engine.hostRate, (up ? profile.upload : profile.download) * (duplex ? profile.duplexShare : 1));
    shop_.agenda.after(std::llround(std::max(0.0, engine.bytesLeft) / engine.rate),
                       [this, index, forecast = ++engine.forecast] {
                         Engine& due = engines_[index];
                         if (forecast != due.forecast) return;
                         account();
                         const std::uint32_t work = std::exchange(due.current.work, kNone);

                         shop_.finished(work);
                         forecastEnds();
                         startNext(due);
                       });
  }
}

}  // namespace wb
