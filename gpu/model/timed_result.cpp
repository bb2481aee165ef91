#include "gpu/model/timed_result.h"

#include "gpu/base/text.h"

namespace wb {

std::string nameOf(Clock clock) {
  switch (clock) {
    case Clock::Activity: return say("CUPTI activity records");
    case Clock::Events: return say("CUDA events");
    case Clock::Stamps: return say("in-kernel stamps");
    case Clock::HostOnly: return say("host clock");
    case Clock::Model:
    case Clock::Foreign: break;
  }
  return {};
}

const Spread& totalOf(const Variant& variant) { return variant.untraced.count > 0 ? variant.untraced : variant.traced; }

const Variant* TimedResult::findVariant(std::string_view key) const {
  const auto found = std::ranges::find(variants, key, &Variant::key);
  return found == variants.end() ? nullptr : &*found;
}

const Variant& TimedResult::variant(std::string_view key) const {
  const Variant* found = findVariant(key);
  if (found == nullptr) failForLackOf(key);
  return *found;
}

void failForLackOf(std::string_view key) {
  throw InputError(say("The result is incomplete: it lacks \"{}\"", shortened(key)));
}

}  // namespace wb
