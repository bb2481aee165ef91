#pragma once

#include "gpu/base/monitor.h"
#include "gpu/cuda/lab.cuh"
#include "gpu/cuda/repeat.h"
#include "gpu/model/experiment_result.h"

namespace wb {

/// The runner's Lab: it measures, traces and fills a result.
class RecordingLab : public Lab {
 public:
  struct Plan {
    Clock clock = Clock::Activity;
    size_t variants = 1;                ///< For progress.
    const void* stampSymbol = nullptr;  ///< The stampTable of the code that runs.
    Series inputs{};
    Nanoseconds repeatTime = 60 * kMillisecond;  ///< About how long the untraced repeats of one variant may take.
  };

  /// `result` brings the settings, and says whether this is a preliminary pass.
  RecordingLab(ExperimentResult& result, Plan plan, const Monitor& monitor)
      : result_(result), plan_(std::move(plan)), monitor_(monitor) {}

  [[nodiscard]] const std::string& setting(const char* name) const override { return result_.setting(name); }
  [[nodiscard]] const std::vector<double>& input(const char* name) const override { return plan_.inputs.at(name); }
  void measure(const std::string& variant, const Work& work, const Trial& trial) override;
  void report(const std::string& series, double value) override;
  void note(const std::string& key, const std::string& text) override { result_.texts[key] = text; }
  void verify(const std::string& claim, const std::function<bool()>& holds) override;
  std::string printedBy(const Work& work) override;
  void checkpoint() override { monitor_.throwIfCancelled(); }
  void nameStream(cudaStream_t stream, const std::string& name) { streamNames_[stream] = name; }
  /// Set when the clock gave way after it had timed a variant. Times by two clocks cannot be compared, so the run has
  /// to be made again with this one.
  [[nodiscard]] std::optional<Clock> clockToStartOverWith() const;

 protected:
  void* pinnedBytes(size_t bytes) override;

 private:
  Variant measureOnce(const std::string& variant, const Work& work);
  double timeUntraced(const Work& work, const Trial& trial);
  /// Falls back from stamps to activity records to events, and leaves the clock that worked in `clock`.
  std::vector<Repeat> traceWithFallback(Clock& clock, const Work& work, const Trial& trial, int count);
  std::vector<Repeat> trace(Clock clock, const Work& work, const Trial& trial, int count);
  void summarise(std::vector<Repeat> repeats, Variant& variant);

  ExperimentResult& result_;
  Plan plan_;
  const Monitor& monitor_;
  std::map<cudaStream_t, std::string> streamNames_;
  std::optional<Clock> firstClock_;  ///< That timed a variant for which the experiment named none.
  size_t slabUsed_ = 0;
  bool reporting_ = true;
};

}  // namespace wb
