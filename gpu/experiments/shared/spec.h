#pragma once

#include "gpu/base/text.h"
#include "gpu/experiments/experiment.h"
#include "gpu/experiments/shared/table_reader.h"

// What the experiments' spec.cpp files use to read a result and to compose its pictures.
namespace wb {

// A ratio is made of two times of one kind: total with total, GPU time with GPU time, busy with busy.

/// Median nanoseconds on the host's clock from the first call until all is done, untraced.
double totalTime(const ExperimentResult& result, std::string_view variant);
/// Median nanoseconds from the first GPU span's start to the last one's end.
double gpuTime(const ExperimentResult& result, std::string_view variant);
/// Median nanoseconds for which the GPU had work running: without the gaps between launches.
double busyTime(const ExperimentResult& result, std::string_view variant);
/// The `nth` span, from 0, of one kind or action. Throws InputError when there is none.
const Span& spanOf(const ExperimentResult& result, std::string_view variant, SpanKind kind, int nth = 0);
const Span& spanOf(const ExperimentResult& result, std::string_view variant, Action action, int nth = 0);
inline double lengthOf(const Span& span) { return static_cast<double>(span.duration()); }

std::string titleOf(const ExperimentResult& result, std::string_view variant);
/// Of the named variants that the result has; of all when none is named.
Timeline timelineOf(const ExperimentResult& result, const std::vector<std::string_view>& variants = {});
/// Adds the picture "timeline". Unless it is the first, its headline names the shortest and the longest variant.
void addTimeline(const ExperimentResult& result, Presentation& presentation,
                 const std::vector<std::string_view>& variants = {});
/// Of every variant.
Bars totalTimeBars(const ExperimentResult& result, std::string title);
/// Of every variant that gives the GPU work.
Bars busyTimeBars(const ExperimentResult& result, std::string title);
/// Adds each variant's total time as the fact KEY, and its busy time as KEY-busy.
void addTimeFacts(const ExperimentResult& result, Presentation& presentation);
/// Adds the picture "times": busy time beside total time, with a headline that compares `ours` with `rival` by each.
void addTimesPicture(const ExperimentResult& result, Presentation& presentation, std::string_view ours,
                     std::string_view rival);
Bars gpuTimeBars(const ExperimentResult& result, std::string title, const std::vector<std::string_view>& variants = {});
/// `amount` (bytes or operations) per nanosecond of GPU time.
Bars rateBars(const ExperimentResult& result, std::string title, double amount, Unit unit,
              const std::vector<std::string_view>& variants = {});
/// The blocks that reportBlockTimes() stored as `table`.
Tracks::Group blocksOnSms(const ExperimentResult& result, const std::string& table, std::string title);
/// 32 whole numbers, from `first` on, as a row's texts.
std::vector<std::string> laneTexts(const std::vector<double>& values, size_t first = 0);
inline Spread exactly(double value) { return {value, value, value, 1}; }

/// The headline is `seen`, or says that the effect did not appear, followed by `measured`.
[[nodiscard]] Verdict conclude(bool effectSeen, const std::string& seen, const std::string& measured);

}  // namespace wb
