#include "gpu/trace/result_codec.h"

#include <bit>
#include <cmath>

#include "gpu/base/json.h"
#include "gpu/trace/frames.h"

namespace wb {

static_assert(std::endian::native == std::endian::little && sizeof(Span) == 48 &&
                  std::has_unique_object_representations_v<Span>,
              "files hold spans as they lie in memory");

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Spread, median, low, high, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Gpu, name, driver, multiprocessors, queues)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Stream, name, kind, device, process)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Thread, name, process)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trace, names, streams, threads)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Variant, key, clock, trace, untraced, traced, gpu)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Result, origin, experiment, title, settings, sweep, gpu, date, code, fingerprint,
                                   preliminary, variants, texts, checks, warnings)

namespace {
constexpr size_t kMaxDescriptionBytes = 256 * kMiB;
constexpr size_t kMaxSeriesValues = 4'000'000;

/// Only times may be fractions. The library would cast any other to an integer unchecked, which is undefined for 1e20.
void requireWholeNumbers(const Json& value, int depth = 0) {
  constexpr int deepest = 16;
  if (value.is_number_float() || depth > deepest) failAsDamaged();
  if (!value.is_structured()) return;
  for (auto item = value.begin(); item != value.end(); ++item) {
    const bool time = value.is_object() && (item.key() == "median" || item.key() == "low" || item.key() == "high");
    if (!time) requireWholeNumbers(*item, depth + 1);
  }
}
}  // namespace

std::string describeResult(const Result& result) {
  Json description = result;
  description["series"] = Json::array();
  for (const auto& [key, values] : result.series) description["series"].push_back(key);
  return dumped(description);
}

Result resultFromDescription(const Json& description) {
  requireWholeNumbers(description);
  auto result = description.get<Result>();
  const bool knownClocks =
      std::ranges::all_of(result.variants, [](const Variant& variant) { return variant.clock <= Clock::Foreign; });
  if (result.origin > Origin::Imported || !knownClocks) failAsDamaged();
  return result;
}

std::string encodeResult(const Result& result) {
  std::string bytes;
  appendFrame(bytes, describeResult(result));
  for (const Variant& variant : result.variants)
    appendFrame(bytes, variant.trace.spans.data(), variant.trace.spans.size() * sizeof(Span));
  for (const auto& [key, values] : result.series) appendFrame(bytes, values.data(), values.size() * sizeof(double));
  return bytes;
}

Result decodeResult(std::string_view bytes, const Monitor& monitor) try {
  FrameReader frames(bytes, monitor);
  const Json description = Json::parse(frames.text(kMaxDescriptionBytes));
  Result result = resultFromDescription(description);
  size_t spansLeft = kMaxSpans;
  for (Variant& variant : result.variants) {
    variant.trace.spans = frames.array<Span>(spansLeft);
    spansLeft -= variant.trace.spans.size();
    if (!isWellFormed(variant.trace)) failAsDamaged();
  }
  size_t valuesLeft = kMaxSeriesValues;
  for (const Json& key : description.at("series")) {
    const std::vector<double>& values = result.series[key.get<std::string>()] = frames.array<double>(valuesLeft);
    valuesLeft -= values.size();
    if (!std::ranges::all_of(values, [](double value) { return std::abs(value) <= static_cast<double>(kMaxTime); }))
      failAsDamaged();
  }
  if (!frames.rest().empty()) failAsDamaged();
  return result;
} catch (const Json::exception&) {
  failAsDamaged();
}

}  // namespace wb
