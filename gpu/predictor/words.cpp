#include "gpu/predictor/words.h"

#include <charconv>
#include <cmath>

#include "gpu/analysis/typed_characters.h"
#include "gpu/base/errors.h"
#include "gpu/base/text.h"
#include "gpu/base/written_units.h"
#include "gpu/predictor/scenario.h"

namespace wb {

Words::Words(std::string_view line, int number) : plain_(withPlainCharacters(line)), line_(number) {
  const std::string_view code = withoutFinalSemicolon(std::string_view(plain_).substr(0, plain_.find('#')));
  constexpr size_t longestCall = 8;
  words_.reserve(longestCall);
  for (size_t start = 0, end = 0; start < code.size(); start = ++end) {
    while (end < code.size() && code[end] != ' ' && code[end] != '\t') ++end;
    if (end > start) words_.push_back({lowercase(code.substr(start, end - start)), static_cast<int>(start + 1)});
  }
  if (const size_t semicolon = code.find(';'); semicolon != std::string_view::npos)
    throw mistakeAt({line_, static_cast<int>(semicolon + 1)}, say("\";\" does not join calls; give each its own line"));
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

bool Words::numberAt(size_t ahead) const {
  if (next_ + ahead >= words_.size()) return false;
  const char first = words_[next_ + ahead].text.front();
  return (first >= '0' && first <= '9') || first == '.' || first == '-';
}

std::string_view Words::lastAsTyped() const {
  const Word& word = words_[next_ - 1];
  return std::string_view(plain_).substr(word.column - 1, word.text.size());
}

void Words::expectEnd() {
  if (!done()) fail(say("\"{}\" does not belong here", shortened(take(""))));
}

std::string_view Words::takeNumber(const char* what) {
  const std::string_view word = take(what);
  if (word.ends_with(',')) fail(say("\"{}\" ends in a comma; put only spaces between words", shortened(word)));
  if (word.find(',') != std::string_view::npos) fail(say("\"{}\" has a comma; write 1.5 or 1500", shortened(word)));
  const bool multiplied = word.find('*') != std::string_view::npos || (!done() && words_[next_].text.starts_with('*'));
  if (multiplied) fail(say("a scenario cannot multiply with × or *; write one number, or use repeat"));
  return word;
}

double Words::quantity(const char* what, std::initializer_list<std::string_view> units) {
  const std::string_view word = takeNumber(what);
  double number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || !std::isfinite(number) || number < 0)
    fail(say("\"{}\" is not {}", shortened(word), translated(what)));
  const std::string_view attached(end, word.data() + word.size());
  for (const std::string_view unit : units) {
    if (attached.empty() ? accept(unit) : attached == unit) return number * writtenUnitNamed(unit)->scale;
  }
  fail(say("\"{}\" is not {}", shortened(word), translated(what)));
}

Nanoseconds Words::duration(Nanoseconds limit) {
  const double nanoseconds =
      quantity(phrase("a duration such as 2ms (us, µs, ms or s)"), {"us", "\u00B5s", "\u03BCs", "\u039Cs", "ms", "s"});
  if (nanoseconds > static_cast<double>(limit)) fail(say("the limit for one duration is {}", asTime(limit)));
  return std::llround(nanoseconds);
}

std::uint8_t Words::percentage() {
  const double exact = 100 * quantity(phrase("a share of the SMs such as 50%"), {"%"}), percent = std::round(exact);
  if (percent < 1 || percent > 100 || std::abs(exact - percent) > 1e-9)
    fail(say("a share of the SMs is a whole number from 1% to 100%"));
  return static_cast<std::uint8_t>(percent);
}

std::uint64_t Words::size() {
  const double bytes = quantity(phrase("a size such as 64MiB (B, KiB, MiB, GiB, KB, MB or GB)"),
                                {"b", "kib", "mib", "gib", "kb", "mb", "gb"});
  if (bytes < 1 || bytes > scenario_limits::kBytes)
    fail(say("a size lies between 1 B and the limit of {}", asBytes(scenario_limits::kBytes)));
  return std::llround(bytes);
}

std::uint64_t Words::count() {
  if (!done() && words_[next_].text.find(',') != std::string::npos)
    fail(say("\"{}\" has a comma; write a count in digits alone, such as 1000", shortened(take(""))));
  const std::string_view word = takeNumber(phrase("a count"));
  if (word.find_first_not_of("0123456789") != std::string_view::npos)
    fail(say("\"{}\" is not a count; write it in digits alone, such as 1000", shortened(word)));
  std::uint64_t number = 0;  // Stays so if the digits overflow.
  std::from_chars(word.data(), word.data() + word.size(), number);
  if (number == 0 || number > scenario_limits::kCalls)
    fail(say("a count lies between 1 and the limit of {}", asCount(scenario_limits::kCalls)));
  return number;
}

}  // namespace wb
