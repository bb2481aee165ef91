#include "gpu/lessons/numeric_answer.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "gpu/analysis/typed_characters.h"
#include "gpu/base/text.h"
#include "gpu/base/written_units.h"

namespace wb {
namespace {

struct Quantity {
  double value;
  std::string unit;  ///< Spelt one way.
  std::string writtenUnit;
};

/// Commas may group thousands, as they do in the figures that a text quotes.
std::optional<Quantity> quantityIn(std::string_view text) {
  std::string plain(trimmed(withPlainCharacters(text)));
  const auto digitsFrom = [&](size_t at) { return std::min(plain.find_first_not_of("0123456789", at), plain.size()); };
  for (size_t at = digitsFrom(1); at < plain.size() && plain[at] == ',' && digitsFrom(at + 1) == at + 4; at += 3)
    plain.erase(at, 1);
  double value = 0;
  const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
  if (error != std::errc() || !std::isfinite(value)) return std::nullopt;
  const std::string unit(trimmed(end) == "*" ? "×" : trimmed(end));
  if (unit.find_first_of("0123456789,.") != std::string::npos) return std::nullopt;
  static const std::map<std::string, std::string> synonyms{
      {"x", "×"}, {"倍", "×"}, {"us", "\u00B5s"}, {"\u03BCs", "\u00B5s"}, {"个周期", "cycles"}, {"周期", "cycles"}};
  return Quantity{value, synonyms.contains(unit) ? synonyms.at(unit) : unit, unit};
}

/// Unset where `margin` is of another kind. A quoted figure may be in µs on one GPU and in ms on the next.
std::optional<double> marginAround(const Quantity& right, const Quantity& margin) {
  if (margin.unit.empty() || margin.unit == right.unit) return margin.value;
  if (margin.unit == "%") return std::abs(right.value) * margin.value / 100;
  const WrittenUnit *from = writtenUnitNamed(margin.unit), *to = writtenUnitNamed(right.unit);
  if (from == nullptr || to == nullptr || from->kind != to->kind) return std::nullopt;
  return margin.value * from->scale / to->scale;
}

}  // namespace

std::string unitOf(std::string_view quantity) {
  const std::optional<Quantity> read = quantityIn(quantity);
  return read ? read->unit : "";
}

NumericAnswer NumericAnswer::read(const std::string& number, const std::string& tolerance) {
  const std::optional<Quantity> right = quantityIn(number);
  if (!right) throw InputError(say("\"{}\" is not a number; write it like 2.5 ms", shortened(number, 30)));
  if (tolerance.empty()) return {right->value, 0, right->writtenUnit, number};
  const std::string_view amount = trimmed(std::string_view(tolerance).substr(tolerance.starts_with("±") ? 2 : 0));
  const std::optional<Quantity> written = quantityIn(amount);
  const std::optional<double> margin = written && written->value >= 0 ? marginAround(*right, *written) : std::nullopt;
  if (!margin)
    throw InputError(say("the tolerance \"{}\" must be a percentage, or in a unit that fits {}",
                         shortened(tolerance, 30), shortened(number, 30)));
  return {right->value, *margin, right->writtenUnit, fmt::format("{} ± {}", number, amount)};
}

// Decimal fractions are inexact, and the ends of the range count.
double NumericAnswer::reach() const { return margin + 1e-12 * std::max(std::abs(value), margin); }

bool NumericAnswer::accepts(std::string_view guess) const {
  const auto isRight = [this](std::string_view text) {
    const std::optional<Quantity> read = quantityIn(text);
    return read && std::abs(read->value - value) <= reach();
  };
  // A comma may group thousands or be the decimal mark.
  std::string withPoint(guess);
  std::ranges::replace(withPoint, ',', '.');
  return isRight(guess) || isRight(withPoint);
}

}  // namespace wb
