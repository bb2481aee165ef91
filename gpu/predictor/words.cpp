#include "gpu/predictor/words.h"

#include <charconv>
#include <cmath>

#include "gpu/base/errors.h"
#include "gpu/base/text.h"
#include "gpu/predictor/scenario.h"

namespace wb {
namespace {

/// Bytes of the blank at the start of `text`. Word processors and Chinese keyboards bring the wider ones.
size_t blankLength(std::string_view text) {
  if (text[0] > ' ' && static_cast<unsigned char>(text[0]) < 0x80) return 0;
  for (const std::string_view blank : {" ", "\t", "\u00A0", "\u202F", "\u2009", "\u3000", "\u200B", "\uFEFF"}) {
    if (text.starts_with(blank)) return blank.size();
  }
  return 0;
}

}  // namespace

Words::Words(std::string_view line, int number) : line_(number) {
  line = line.substr(0, line.find('#'));
  for (size_t at = 0; at < line.size();) {
    const size_t start = at;
    while (at < line.size() && blankLength(line.substr(at)) == 0) ++at;
    if (at > start) words_.push_back({lowercase(line.substr(start, at - start)), static_cast<int>(start + 1)});
    if (at < line.size()) at += blankLength(line.substr(at));
  }
}

void Words::fail(const std::string& cause) const {
  throw mistakeAt({line_, next_ == 0 ? 1 : words_[next_ - 1].column}, cause);
}

const std::string& Words::take(const char* what) {
  if (done()) fail(say("the line ends where {} should follow", translated(what)));
  return words_[next_++].text;
}

bool Words::accept(std::string_view word) {
  const bool found = !done() && words_[next_].text == word;
  next_ += found ? 1 : 0;
  return found;
}

void Words::expectEnd() {
  if (!done()) fail(say("\"{}\" does not belong here", shortened(take(""))));
}

double Words::quantity(const char* what, std::initializer_list<Scale> scales) {
  const std::string_view word = take(what);
  if (word.find(',') != std::string_view::npos) fail(say("\"{}\" has a comma; write 1.5 or 1500", shortened(word)));
  double number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || !std::isfinite(number) || number < 0)
    fail(say("\"{}\" is not {}", shortened(word), translated(what)));
  const std::string_view attached(end, word.data() + word.size());
  for (const auto& [unit, factor] : scales) {
    if (attached.empty() ? accept(unit) : attached == unit) return number * factor;
  }
  fail(say("\"{}\" is not {}", shortened(word), translated(what)));
}

Nanoseconds Words::duration(Nanoseconds limit) {
  // The micro sign, the Greek mu, and the capital mu that upper-casing makes of both.
  const double nanoseconds =
      quantity(phrase("a duration such as 2ms (us, µs, ms or s)"),
               {{"us", 1e3}, {"\u00B5s", 1e3}, {"\u03BCs", 1e3}, {"\u039Cs", 1e3}, {"ms", 1e6}, {"s", 1e9}});
  if (nanoseconds > static_cast<double>(limit)) fail(say("the limit for one duration is {}", asTime(limit)));
  return std::llround(nanoseconds);
}

std::uint64_t Words::size() {
  const double bytes =
      quantity(phrase("a size such as 64MiB (B, KiB, MiB, GiB, KB, MB or GB)"),
               {{"b", 1}, {"kib", kKiB}, {"mib", kMiB}, {"gib", kGiB}, {"kb", 1e3}, {"mb", 1e6}, {"gb", 1e9}});
  if (bytes < 1 || bytes > scenario_limits::kBytes)
    fail(say("a size lies between 1 B and the limit of {}", asBytes(scenario_limits::kBytes)));
  return std::llround(bytes);
}

std::uint64_t Words::count() {
  const std::string& word = take(phrase("a count"));
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size() || number == 0 || number > scenario_limits::kCalls) {
    fail(say("a count lies between 1 and the limit of {}", asCount(scenario_limits::kCalls)));
  }
  return number;
}

}  // namespace wb
