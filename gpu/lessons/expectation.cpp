#include "gpu/lessons/expectation.h"

#include <charconv>
#include <cmath>

#include "gpu/analysis/typed_characters.h"
#include "gpu/base/text.h"
#include "gpu/base/written_units.h"
#include "gpu/lessons/numeric_answer.h"
#include "gpu/lessons/step_facts.h"

namespace wb {
namespace {

/// Unset where its value does not tell.
std::optional<Unit> kindOf(const Fact& fact) {
  const std::string unit = unitOf(fact.value);
  if (unit.empty() || unit == "×") return Unit::Number;
  const WrittenUnit* known = writtenUnitNamed(unit);
  return known != nullptr ? std::optional(known->kind) : std::nullopt;
}

/// One side of a comparison. The last two are set only where it is a single fact, or a single number with a unit.
struct Operand {
  double value = 0;
  const Fact* fact = nullptr;
  const WrittenUnit* unit = nullptr;
};

bool isLetter(char c) { return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80; }

/// Reads an expectation from left to right, judging as it goes. An unknown fact is NaN.
class ExpectationReader {
 public:
  ExpectationReader(std::string_view text, const Presentation& shown)
      : rest_(text), facts_(factsOf(shown)), effectSeen_(shown.effectSeen) {}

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
    if (trimmed(rest_).empty())
      throw InputError(say("the expectation ends too soon; write it like: 1.5 < speedup < 2.5 and launch < 50us"));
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
    if (accept("effect")) return effectSeen_;
    bool holds = true;
    Operand before = product();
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
      const Operand after = product();
      checkUnit(before.fact, after.unit);
      checkUnit(after.fact, before.unit);
      const double left = before.value, right = after.value;
      // Facts are unrounded, so that 50% must equal 0.5000000001.
      const bool same = std::abs(left - right) <= 1e-9 * std::abs(right);
      const bool known = !std::isnan(left) && !std::isnan(right);
      if (known && !(same ? equal : left < right ? less : greater)) holds = false;
      before = after;
    }
  }

  void checkUnit(const Fact* fact, const WrittenUnit* unit) {
    if (fact == nullptr || unit == nullptr || kindOf(*fact).value_or(unit->kind) == unit->kind) return;
    judgement_.wrongUnits.push_back(
        say("the unit \"{}\" does not fit {}, which is {}", unit->name, fact->key, fact->value));
  }

  Operand product() {
    Operand operand = factor();
    while (true) {
      const bool times = accept("*");
      if (!times && !accept("/")) return operand;
      operand = {times ? operand.value * factor().value : operand.value / factor().value};
    }
  }

  Operand factor() {
    rest_ = trimmed(rest_);
    if (!rest_.empty() && rest_[0] >= 'a' && rest_[0] <= 'z') return fact();
    double number = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    if (error != std::errc()) fail();
    rest_ = trimmed(rest_.substr(static_cast<size_t>(end - rest_.data())));
    for (const WrittenUnit& unit : kWrittenUnits) {
      if (!rest_.starts_with(unit.name)) continue;
      const std::string_view after = rest_.substr(unit.name.size());
      if (!after.empty() && isLetter(after[0]) && !after.starts_with("and")) continue;
      rest_ = after;
      return {number * unit.scale, nullptr, &unit};
    }
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" <>=!*"));
    if (!word.empty() && isLetter(word[0]) && !word.starts_with("and") && word != "or") {
      throw InputError(say("there is no unit \"{}\"; there are: {}", shortened(word, 20),
                           "ns, us, ms, s, %, x, cycles, GB/s, GFLOP/s, TFLOP/s, B, KiB, MiB, GiB"));
    }
    return {number};
  }

  Operand fact() {
    const std::string key(rest_.substr(0, rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_")));
    rest_.remove_prefix(key.size());
    const auto found = std::ranges::find(facts_, key, &Fact::key);
    if (found != facts_.end()) return {found->number, used_.emplace_back(&*found)};
    judgement_.unknownKeys.push_back(key);
    return {NAN};
  }

  std::string_view rest_;
  std::vector<Fact> facts_;
  bool effectSeen_;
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
