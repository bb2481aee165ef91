#include "gpu/lessons/expectation.h"

#include <charconv>
#include <cmath>

#include "gpu/analysis/typed_characters.h"
#include "gpu/base/text.h"

namespace wb {
namespace {

/// In the base units of facts. A longer unit comes before any that it starts with.
constexpr std::array<std::pair<std::string_view, double>, 14> kExpectationUnits{{{"ns", 1},
                                                                                 {"us", 1e3},
                                                                                 {"\u00B5s", 1e3},
                                                                                 {"\u03BCs", 1e3},
                                                                                 {"ms", 1e6},
                                                                                 {"s", 1e9},
                                                                                 {"%", 0.01},
                                                                                 {"x", 1},
                                                                                 {"cycles", 1},
                                                                                 {"gb/s", 1},
                                                                                 {"tflop/s", 1e3},
                                                                                 {"kib", kKiB},
                                                                                 {"mib", kMiB},
                                                                                 {"gib", kGiB}}};

/// Reads an expectation from left to right, judging as it goes. An unknown fact is NaN.
class ExpectationReader {
 public:
  ExpectationReader(std::string_view text, const Presentation& shown) : rest_(text), shown_(shown) {}

  Judgement read() {
    do {
      used_.clear();
      if (condition()) continue;
      judgement_.holds = false;
      for (const Fact* fact : used_) {
        if (std::ranges::count(judgement_.against, fact->key, &Fact::key) == 0) judgement_.against.push_back(*fact);
      }
    } while (accept("and"));
    if (!trimmed(rest_).empty()) fail();
    return judgement_;
  }

 private:
  [[noreturn]] void fail() const {
    throw InputError(
        say("the expectation cannot be read at \"{}\"; write it like: 1.5 < speedup < 2.5 and launch < 50us",
            shortened(trimmed(rest_), 20)));
  }

  bool accept(std::string_view word) {
    rest_ = trimmed(rest_);
    const bool found = rest_.starts_with(word);
    if (found) rest_.remove_prefix(word.size());
    return found;
  }

  bool condition() {
    if (accept("effect")) return shown_.effectSeen;
    bool holds = true;
    double left = product();
    for (int comparisons = 0;; ++comparisons) {
      // Each of the three says whether that outcome satisfies the comparison.
      const bool differs = accept("!=");
      const bool less = differs || accept("<");
      const bool greater = differs || (!less && accept(">"));
      const bool equal = accept("==") || accept("=");
      if (!less && !greater && !equal) {
        if (comparisons == 0) fail();
        return holds;
      }
      const double right = product();
      // Facts are unrounded, so that 50% must equal 0.5000000001.
      const bool same = std::abs(left - right) <= 1e-9 * std::abs(right);
      const bool known = !std::isnan(left) && !std::isnan(right);
      if (known && !(same ? equal : left < right ? less : greater)) holds = false;
      left = right;
    }
  }

  double product() {
    double value = factor();
    while (true) {
      const bool times = accept("*");
      if (!times && !accept("/")) return value;
      value = times ? value * factor() : value / factor();
    }
  }

  double factor() {
    rest_ = trimmed(rest_);
    if (!rest_.empty() && rest_[0] >= 'a' && rest_[0] <= 'z') return fact();
    double number = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    if (error != std::errc()) fail();
    rest_.remove_prefix(static_cast<size_t>(end - rest_.data()));
    for (const auto& [unit, scale] : kExpectationUnits) {
      if (accept(unit)) return number * scale;
    }
    return number;
  }

  double fact() {
    const std::string key(rest_.substr(0, rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-")));
    rest_.remove_prefix(key.size());
    const auto found = std::ranges::find(shown_.facts, key, &Fact::key);
    if (found != shown_.facts.end()) return used_.emplace_back(&*found)->number;
    judgement_.unknownKeys.push_back(key);
    return NAN;
  }

  std::string_view rest_;
  const Presentation& shown_;
  std::vector<const Fact*> used_;
  Judgement judgement_;
};

}  // namespace

Judgement judge(const std::string& expectation, const Presentation& shown) {
  std::string plain = lowercase(withPlainCharacters(expectation));
  // A key may stand in braces here too.
  std::erase_if(plain, [](char c) { return c == '{' || c == '}'; });
  return trimmed(plain).empty() ? Judgement() : ExpectationReader(plain, shown).read();
}

}  // namespace wb
