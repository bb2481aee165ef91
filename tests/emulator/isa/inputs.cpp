#include <algorithm>
#include <array>
#include <map>
#include <random>

#include "tests/emulator/isa/cases.h"

// Only the generator's raw bits are used, since the standard's distributions differ between libraries.
namespace wb::test::isa {
namespace {

constexpr size_t kEdges = 44;

uint64_t onesBelow(uint64_t count) { return count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1; }

uint64_t floatWith(FloatFields fields, int exponent, uint64_t fraction) {
  const auto largest = static_cast<int>(onesBelow(fields.exponent));
  const int biased = std::clamp(exponent + largest / 2, 0, largest - 1);
  return static_cast<uint64_t>(biased) << fields.fraction | (fraction & onesBelow(fields.fraction));
}

uint64_t edgeFloat(FloatFields fields, size_t number) {
  const uint64_t one = uint64_t{1} << fields.fraction;
  const uint64_t infinity = onesBelow(fields.exponent) << fields.fraction;
  const auto power = [&](int exponent, uint64_t fraction = 0) { return floatWith(fields, exponent, fraction); };
  const std::array<uint64_t, kEdges / 2> magnitudes{0,
                                                    1,
                                                    one - 1,
                                                    one,
                                                    one + 1,
                                                    infinity - 1,
                                                    infinity,
                                                    infinity + 1,
                                                    infinity + one / 2 + 5,
                                                    power(-1),
                                                    power(-1, one - 1),
                                                    power(0),
                                                    power(0, 1),
                                                    power(0, one / 2),
                                                    power(1, one / 4),
                                                    power(15, one - 1),
                                                    power(-25, 1),
                                                    power(31),
                                                    power(30, one - 1),
                                                    power(32),
                                                    power(63),
                                                    power(64)};
  return magnitudes.at(number / 2) | uint64_t{number % 2} << (fields.bits() - 1);
}

uint64_t edgeInteger(int bits, size_t number) {
  const uint64_t top = uint64_t{1} << (bits - 1);
  const std::array<uint64_t, kEdges / 2> values{
      0,      1,      2,      3,        7,         31,         32,         0x7f, 0x80,    0xff,    0x100,
      0x7fff, 0x8000, 0xffff, 0x800000, 0x1000001, 0x80000000, 0x7f7f8080, top,  top - 1, top / 2, top / 3};
  return number % 2 == 0 ? values.at(number / 2) : 0 - values.at(number / 2);
}

uint64_t randomFloat(FloatFields fields, std::mt19937_64& random) {
  const uint64_t bits = random();
  const uint64_t choice = random();
  if (choice % 8 == 0) return bits & onesBelow(fields.bits());
  // Short fractions give ties, and the ends of the range give overflows and subnormal numbers.
  const uint64_t fraction = (choice >> 8) % 3 == 0 ? bits & ~onesBelow((choice >> 16) % fields.fraction) : bits;
  const int reach = 1 << (fields.exponent - 1);
  const std::array<int, 8> centres{0, 0, 0, 0, 12, -14, -reach, reach / 2};
  const int spread = choice % 8 < 4 ? 4 : 14;
  const int exponent = centres.at(choice % 8) + static_cast<int>((choice >> 32) % (2 * spread + 1)) - spread;
  return floatWith(fields, exponent, fraction) | bits >> 63 << (fields.bits() - 1);
}

/// An edge value if `edge` names one, else a random value.
uint64_t valueOf(const std::string& type, size_t edge, std::mt19937_64& random) {
  if (type == "pred") return random() % 2;
  if (type == "lane") return random() % 32;
  if (type == "byte") return edge < kEdges && edge % 4 == 0 ? random() % 256 : random() % 68;
  if (type == "count") return edge < kEdges ? edgeInteger(32, edge) : random() % 68;
  if (const FloatFields fields = fieldsOf(type); fields.count > 0) {
    const uint64_t lower = edge < kEdges ? edgeFloat(fields, edge) : randomFloat(fields, random);
    return fields.count == 1 ? lower : lower | randomFloat(fields, random) << 16;
  }
  if (edge < kEdges) return edgeInteger(bitsIn(type), edge);
  const uint64_t choice = random();
  const uint64_t bits = random() & onesBelow(choice % 2 == 0 ? 64 : 1 + (choice >> 8) % bitsIn(type));
  return (choice & 2) != 0 ? ~bits : bits;
}

Words columnOf(const std::string& type, size_t input) {
  std::mt19937_64 random(20270102 + input);
  Words column(kSamples);
  for (size_t sample = 0; sample < kSamples; ++sample) {
    const bool edges = sample < kEdges * kEdges;
    const size_t edge = !edges       ? random() % (16 * kEdges)
                        : input == 0 ? sample % kEdges
                        : input == 1 ? sample / kEdges
                                     : random() % kEdges;
    column[sample] = valueOf(type, edge, random);
  }
  return column;
}

}  // namespace

Words Case::inputs() const {
  static std::map<std::pair<std::string, size_t>, Words> columns;
  Words words(kSamples * kInputs);
  for (size_t input = 0; input < kInputs; ++input) {
    const std::string type = typeOf(static_cast<char>('a' + input));
    if (type.empty()) continue;
    Words& column = columns[{type, input}];
    if (column.empty()) column = columnOf(type, input);
    for (size_t sample = 0; sample < kSamples; ++sample) words[sample * kInputs + input] = column[sample];
  }
  return words;
}

}  // namespace wb::test::isa
