#include "tests/emulator/isa/agreement.h"

#include <fmt/format.h>

#include <array>
#include <sstream>

namespace wb::test::isa {
namespace {

/// Prime, so that the samples that are kept meet every edge value of the first input.
constexpr size_t kKeptEvery = 29;

uint64_t signOf(FloatFields fields) { return uint64_t{1} << (fields.bits() - 1); }

bool isNan(uint64_t bits, FloatFields fields) {
  return (bits & (signOf(fields) - 1)) > signOf(fields) - (uint64_t{1} << fields.fraction);
}

bool closeEnough(const Case& each, uint64_t a, uint64_t b, FloatFields fields) {
  if (isNan(a, fields) || isNan(b, fields)) return isNan(a, fields) && isNan(b, fields);
  return (a > b ? a - b : b - a) <= each.ulps;
}

bool agrees(const Case& each, uint64_t a, uint64_t b, FloatFields fields) {
  if (!each.tolerant || fields.count == 0) return a == b;
  if (fields.count == 1) return closeEnough(each, a, b, fields);
  return closeEnough(each, a & 0xffff, b & 0xffff, fields) && closeEnough(each, a >> 16, b >> 16, fields);
}

std::array<FloatFields, kResults> resultFields(const Case& each) {
  return {fieldsOf(each.typeOf('x')), fieldsOf(each.typeOf('y'))};
}

}  // namespace

std::string disagreement(const Case& each, const Words& gpu, const Words& emulated) {
  const auto fields = resultFields(each);
  size_t wrong = 0;
  std::string examples;
  for (size_t word = 0; word < gpu.size(); ++word) {
    if (agrees(each, gpu[word], emulated[word], fields[word % kResults]) || ++wrong > 3) continue;
    const Words inputs = each.inputs();
    const auto first = inputs.begin() + static_cast<ptrdiff_t>(word / kResults * kInputs);
    examples += fmt::format("\n  {:x}: {} is {:x} on the GPU, {:x} emulated", fmt::join(first, first + kInputs, " "),
                            "xy"[word % kResults], gpu[word], emulated[word]);
  }
  return wrong == 0 ? "" : fmt::format("{} results differ in {}{}", wrong, each.code, examples);
}

std::string recordOf(const Case& each, const Words& gpu) {
  if (each.ulps > 0) {
    Words kept;
    for (size_t sample = 0; sample < kSamples; sample += kKeptEvery) kept.push_back(gpu[sample * kResults]);
    return fmt::format("{:x}", fmt::join(kept, " "));
  }
  const auto fields = resultFields(each);
  uint64_t hash = 0;
  for (size_t word = 0; word < gpu.size(); ++word) {
    const FloatFields field = fields[word % kResults];
    const bool anyNan = each.tolerant && field.count == 1 && isNan(gpu[word], field);
    hash = (hash ^ (anyNan ? ~uint64_t{0} : gpu[word])) * 0x9e3779b97f4a7c15 + 1;
    hash ^= hash >> 32;
  }
  return fmt::format("{:016x}", hash);
}

std::string disagreementWithRecord(const Case& each, const std::string& record, const Words& emulated) {
  if (each.ulps == 0) return record == recordOf(each, emulated) ? "" : "Results differ in " + each.code;
  Words gpu = emulated;
  std::istringstream kept(record);
  for (size_t sample = 0; sample < kSamples; sample += kKeptEvery) kept >> std::hex >> gpu[sample * kResults];
  return kept.fail() ? "The record is too short for " + each.code : disagreement(each, gpu, emulated);
}

}  // namespace wb::test::isa
