#pragma once

#include "gpu/base/text.h"
#include "gpu/experiments/experiment.h"

// What the experiments' spec.cpp files use to read a result and to compose its pictures.
namespace wb {

/// Median nanoseconds from the first call until all is done, untraced.
double totalTime(const ExperimentResult& result, std::string_view variant);
/// Median nanoseconds from the first GPU span's start to the last one's end.
double gpuTime(const ExperimentResult& result, std::string_view variant);
/// The `nth` span, from 0, of one kind or action. Throws InputError when there is none.
const Span& spanOf(const ExperimentResult& result, std::string_view variant, SpanKind kind, int nth = 0);
const Span& spanOf(const ExperimentResult& result, std::string_view variant, Action action, int nth = 0);
inline double lengthOf(const Span& span) { return static_cast<double>(span.duration()); }

std::string titleOf(const ExperimentResult& result, std::string_view variant);
/// Of the named variants that the result has; of all when none is named.
Timeline timelineOf(const ExperimentResult& result, const std::vector<std::string_view>& variants = {});
Bars gpuTimeBars(const ExperimentResult& result, std::string title, const std::vector<std::string_view>& variants = {});
/// `amount` (bytes or operations) per nanosecond of GPU time.
Bars rateBars(const ExperimentResult& result, std::string title, double amount, Unit unit,
              const std::vector<std::string_view>& variants = {});
/// The blocks that reportBlockTimes() stored under `series`.
Tracks::Group blocksOnSms(const ExperimentResult& result, const std::string& series, std::string title);
/// 32 whole numbers, from `first` on, as a row's texts.
std::vector<std::string> laneTexts(const std::vector<double>& values, size_t first = 0);
inline Spread exactly(double value) { return {value, value, value, 1}; }

/// Sets the headline to `seen`, or says that the effect did not appear, followed by `measured`.
void conclude(Presentation& presentation, bool effectSeen, const std::string& seen, const std::string& measured);

}  // namespace wb
