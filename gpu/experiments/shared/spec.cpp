#include "gpu/experiments/shared/spec.h"

#include <cmath>

#include "gpu/base/errors.h"

namespace wb {
namespace {

std::vector<const Variant*> chosen(const ExperimentResult& result, const std::vector<std::string_view>& keys) {
  std::vector<const Variant*> variants;
  for (const Variant& variant : result.variants) {
    if (keys.empty() || std::ranges::find(keys, variant.key) != keys.end()) variants.push_back(&variant);
  }
  return variants;
}

template <typename Test>
const Span& nthSpan(const ExperimentResult& result, std::string_view variant, int nth, Test matches) {
  for (const Span& span : result.variant(variant).trace.spans) {
    if (matches(span) && nth-- == 0) return span;
  }
  failForLackOf(variant);
}

}  // namespace

double totalTime(const ExperimentResult& result, std::string_view variant) {
  return totalOf(result.variant(variant)).median;
}
double gpuTime(const ExperimentResult& result, std::string_view variant) { return result.variant(variant).gpu.median; }

const Span& spanOf(const ExperimentResult& result, std::string_view variant, SpanKind kind, int nth) {
  return nthSpan(result, variant, nth, [&](const Span& span) { return span.kind == kind; });
}

const Span& spanOf(const ExperimentResult& result, std::string_view variant, Action action, int nth) {
  return nthSpan(result, variant, nth, [&](const Span& span) { return span.action == action; });
}

std::string titleOf(const ExperimentResult& result, std::string_view variant) {
  for (const auto& [key, title] : experimentNamed(result.experiment).variants) {
    if (key == variant) return translated(title);
  }
  return std::string(variant);
}

Timeline timelineOf(const ExperimentResult& result, const std::vector<std::string_view>& variants) {
  Timeline timeline;
  for (const Variant* variant : chosen(result, variants))
    timeline.entries.push_back({titleOf(result, variant->key), variant, &result});
  return timeline;
}

Bars gpuTimeBars(const ExperimentResult& result, std::string title, const std::vector<std::string_view>& variants) {
  Bars bars{std::move(title), Unit::Time};
  for (const Variant* variant : chosen(result, variants)) {
    const bool onGpu = variant->gpu.count > 0;
    bars.bars.push_back(
        {titleOf(result, variant->key), onGpu ? variant->gpu : totalOf(*variant), onGpu ? Ink::Kernel : Ink::HostWork});
  }
  return bars;
}

Bars rateBars(const ExperimentResult& result, std::string title, double amount, Unit unit,
              const std::vector<std::string_view>& variants) {
  Bars bars = gpuTimeBars(result, std::move(title), variants);
  bars.unit = unit;
  const auto rate = [&](double nanoseconds) { return amount / std::max(1.0, nanoseconds); };
  for (Bars::Bar& bar : bars.bars)
    bar.value = {rate(bar.value.median), rate(bar.value.high), rate(bar.value.low), bar.value.count};
  return bars;
}

Tracks::Group blocksOnSms(const ExperimentResult& result, const std::string& series, std::string title) {
  constexpr double mostSms = 4096;
  const std::vector<double>& starts = result.values(series + ".start");
  const std::vector<double>& ends = result.values(series + ".end", starts.size());
  const std::vector<double>& sms = result.values(series + ".sm", starts.size());
  Tracks::Group group{std::move(title), std::clamp<int>(result.gpu.multiprocessors, 1, mostSms), {}};
  for (size_t i = 0; i < starts.size(); ++i) {
    const auto sm = static_cast<int>(std::clamp(sms[i], 0.0, mostSms));
    group.rows = std::max(group.rows, sm + 1);
    group.bars.push_back(
        {sm, std::llround(starts[i]), std::llround(std::max(starts[i], ends[i])), static_cast<int>(i)});
  }
  return group;
}

std::vector<std::string> laneTexts(const std::vector<double>& values, size_t first) {
  std::vector<std::string> texts(kWarpSize);
  for (size_t lane = 0; lane < texts.size(); ++lane)
    texts[lane] = std::to_string(std::llround(values.at(first + lane)));
  return texts;
}

void conclude(Presentation& presentation, bool effectSeen, const std::string& seen, const std::string& measured) {
  presentation.effectSeen = effectSeen;
  presentation.headline =
      effectSeen ? seen : say("The effect did not appear on this GPU with these settings: {}", measured);
}

}  // namespace wb
