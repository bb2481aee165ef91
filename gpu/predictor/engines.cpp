#include "gpu/predictor/engines.h"

#include <cmath>
#include <utility>

namespace wb {

BlockScheduler::BlockScheduler(SimulatedRun& run, StepListener ended)
    : run_(run),
      ended_(std::move(ended)),
      allSms_(static_cast<int>(run.plan.profile.multiprocessors)),
      freeSms_(allSms_) {}

void BlockScheduler::add(std::uint32_t work) {
  run_.agenda.after(run_.plan.startDelay, [this, work] {
    waiting_.push_back(work);
    placeWaitingBlocks();
  });
}

void BlockScheduler::placeWaitingBlocks() {
  while (!waiting_.empty() && (placedBlocks_ > 0 || residentKernels_ < run_.plan.profile.residentKernels)) {
    const std::uint32_t work = waiting_.front();
    const bool full = run_.call(work).full;
    if (full && freeSms_ == 0) return;  // Everything behind it waits too, however small.
    // A small kernel prefers an idle SM, which is then set up for little shared memory and so is lost to full kernels.
    // With none idle it fits beside a full block, and is in nobody's way.
    const int sms = std::min(freeSms_, full ? allSms_ - placedBlocks_ : 1);
    start({.work = work, .sms = static_cast<std::int16_t>(sms), .last = !full || placedBlocks_ + sms == allSms_});
  }
}

void BlockScheduler::start(Wave wave) {
  if (placedBlocks_ == 0) {
    ++residentKernels_;
    run_.times[wave.work].work.start = run_.now();
  }
  freeSms_ -= wave.sms;
  placedBlocks_ = wave.last ? 0 : placedBlocks_ + wave.sms;
  if (wave.last) waiting_.pop_front();
  run_.agenda.after(durationOf(run_.call(wave.work)), [this, wave] { end(wave); });
}

void BlockScheduler::end(Wave wave) {
  freeSms_ += wave.sms;
  if (wave.last) {
    --residentKernels_;
    ended_(wave.work);
  }
  placeWaitingBlocks();
}

/// Memsets and device copies use all of the memory's bandwidth, so they take turns.
Nanoseconds BlockScheduler::durationOf(const ScenarioCall& call) {
  if (call.work == SpanKind::Kernel) return call.duration;
  const double rate = call.work == SpanKind::Memset ? run_.plan.profile.memset : run_.plan.profile.deviceCopy;
  memoryBusyUntil_ = std::max(memoryBusyUntil_, run_.now()) + std::llround(static_cast<double>(call.bytes) / rate);
  return memoryBusyUntil_ - run_.now();
}

CopyEngines::CopyEngines(SimulatedRun& run, StepListener ended)
    : run_(run),
      profile_(run.plan.profile),
      ended_(std::move(ended)),
      downloadEngine_(profile_.copyEngines > 1 ? 1 : 0) {}

void CopyEngines::add(std::uint32_t work, std::uint32_t queue, std::optional<Nanoseconds> stagedSince) {
  const bool down = run_.call(work).work == SpanKind::Download;
  Engine& engine = engines_[down ? downloadEngine_ : 0];
  // A single engine serves the queues of both directions.
  const size_t place = size_t{2} * queue + (down ? 1 : 0);
  if (place >= engine.waiting.size()) engine.waiting.resize(place + 1);
  engine.waiting[place].push_back({work, stagedSince});
  ++engine.waitingCopies;
  if (engine.busy) return;
  engine.queue = place;
  engine.busySince = run_.now();
  chooseNext(engine);
}

Nanoseconds CopyEngines::untilDownloadsYield() const {
  constexpr Nanoseconds timeSlice = 1 << 20;
  const Engine& engine = engines_[downloadEngine_];
  if (!engine.movesPinnedMemory()) return 0;
  const Nanoseconds copyEnd = countedUntil_ + std::llround(engine.bytesLeft / engine.rate);
  return std::min(copyEnd - run_.now(), timeSlice - (run_.now() - engine.busySince) % timeSlice);
}

/// An engine stays with one queue for as long as that has copies ready, and then moves round to the next.
void CopyEngines::chooseNext(Engine& engine) {
  engine.busy = engine.waitingCopies > 0;
  if (!engine.busy) return;
  while (engine.waiting[engine.queue].empty()) engine.queue = (engine.queue + 1) % engine.waiting.size();
  run_.agenda.after(run_.plan.startDelay, [this, &engine] { start(engine); });
}

void CopyEngines::start(Engine& engine) {
  countBytesMoved();
  engine.current = engine.waiting[engine.queue].front();
  engine.waiting[engine.queue].pop_front();
  --engine.waitingCopies;
  engine.bytesLeft = static_cast<double>(run_.call(engine.current.work).bytes);
  engine.hostRate = hostRateOf(engine.current);
  run_.times[engine.current.work].work.start = run_.now();
  forecastEnds();
}

void CopyEngines::end(Engine& engine) {
  countBytesMoved();
  ended_(std::exchange(engine.current.work, kNone));
  forecastEnds();
  chooseNext(engine);
}

double CopyEngines::hostRateOf(const Copy& copy) const {
  const ScenarioCall& call = run_.call(copy.work);
  if (!copy.stagedSince) return INFINITY;
  if (call.work == SpanKind::Download) return profile_.pageableDownload;
  const double stagedAhead = std::min(profile_.stagingKib * kKiB,
                                      static_cast<double>(run_.now() - *copy.stagedSince) * profile_.pageableUpload);
  const auto bytes = static_cast<double>(call.bytes);
  return profile_.pageableUpload * bytes / std::max(1.0, bytes - stagedAhead);
}

void CopyEngines::countBytesMoved() {
  for (Engine& engine : engines_) engine.bytesLeft -= engine.rate * static_cast<double>(run_.now() - countedUntil_);
  countedUntil_ = run_.now();
}

/// The two directions slow each other, so whenever a copy starts or ends, the other's end moves.
void CopyEngines::forecastEnds() {
  const double share = std::ranges::all_of(engines_, &Engine::movesPinnedMemory) ? profile_.duplexShare : 1;
  // NOLINTNEXTLINE(modernize-loop-convert): the action captures the index, which is smaller than a reference
  for (std::uint32_t index = 0; index < engines_.size(); ++index) {
    Engine& engine = engines_[index];
    if (engine.current.work == kNone) continue;
    const bool up = run_.call(engine.current.work).work == SpanKind::Upload;
    engine.rate = std::min(engine.hostRate, (up ? profile_.upload : profile_.download) * share);
    const Nanoseconds remaining = std::llround(std::max(0.0, engine.bytesLeft) / engine.rate);
    run_.agenda.after(remaining, [this, index, forecast = ++engine.forecast] {
      if (forecast == engines_[index].forecast) end(engines_[index]);
    });
  }
}

}  // namespace wb
