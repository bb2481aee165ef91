#include "gpu/lessons/view_words.h"

#include <algorithm>
#include <array>
#include <sstream>

#include "gpu/base/text.h"
#include "gpu/predictor/words.h"

namespace wb {
namespace {

struct ViewSwitch {
  const char* word;
  bool ViewOptions::* option;
  bool value;
};

constexpr std::array<ViewSwitch, 5> kViewSwitches{{{"callouts", &ViewOptions::callouts, true},
                                                   {"critical-path", &ViewOptions::criticalPath, true},
                                                   {"no-arrows", &ViewOptions::arrows, false},
                                                   {"no-overlap", &ViewOptions::overlap, false},
                                                   {"no-heading", &ViewOptions::heading, false}}};

}  // namespace

std::string wordsOf(const ViewOptions& options) {
  std::vector<std::string> words;
  if (options.lanes == LaneMode::Engines) words.emplace_back("engines");
  for (const auto& [word, option, value] : kViewSwitches) {
    if (options.*option == value) words.emplace_back(word);
  }
  return joined(words);
}

ViewOptions viewOptionsIn(const std::string& words) {
  std::string spaced = words;
  std::ranges::replace(spaced, ',', ' ');
  std::istringstream input(spaced);
  ViewOptions options;
  for (std::string word; input >> word;) {
    const auto* known = std::ranges::find(kViewSwitches, word, &ViewSwitch::word);
    if (known != kViewSwitches.end()) {
      options.*known->option = known->value;
    } else if (word == "engines" || word == "streams") {
      options.lanes = word == "engines" ? LaneMode::Engines : LaneMode::Streams;
    } else {
      std::vector<std::string> all{"streams", "engines"};
      for (const ViewSwitch& each : kViewSwitches) all.emplace_back(each.word);
      throw InputError(say("there is no view \"{}\"; there are: {}", shortened(word), joined(all)));
    }
  }
  return options;
}

std::string wordsOf(Interval zoom) {
  const auto milliseconds = [](Nanoseconds time) { return static_cast<double>(time) / kMillisecond; };
  return fmt::format("{}ms to {}ms", milliseconds(zoom.start), milliseconds(zoom.end));
}

Interval zoomIn(const std::string& words) {
  const auto refusal = [] { return InputError(say("a zoom is a start and a later end, such as 2ms to 5ms")); };
  Interval zoom;
  try {
    Words input(words.starts_with("0 to") ? "0s" + words.substr(1) : words, 1);
    zoom.start = input.duration(kMaxTime);
    input.accept("to");
    zoom.end = input.duration(kMaxTime);
    input.expectEnd();
  } catch (const InputError&) {
    throw refusal();
  }
  if (zoom.start >= zoom.end) throw refusal();
  return zoom;
}

}  // namespace wb
