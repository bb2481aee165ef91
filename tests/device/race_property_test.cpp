#include <fmt/core.h>

#include <map>
#include <random>
#include <set>

#include "tests/device/rig.h"

namespace wb::emulator {
namespace {

constexpr std::uint32_t kBlocks = 2;
constexpr std::uint32_t kThreads = 80;

/// One line of a random kernel. Threads from `first` to before `end` access element
/// (thread * stride + block * blockStride + shift) % 256.
struct Step {
  enum class Kind : std::uint8_t { Load, Store, Atomic, Barrier, WarpSync, HalfWarpSync };
  Kind kind;
  bool shared;
  std::uint32_t bytes, stride, blockStride, shift, first, end;
};

Step randomStep(std::mt19937& random) {
  const auto oneOf = [&]<typename Value>(std::initializer_list<Value> values) {
    return values.begin()[random() % values.size()];
  };
  using enum Step::Kind;
  Step step{};
  step.kind = oneOf({Load, Load, Load, Store, Store, Atomic, Barrier, Barrier, WarpSync, HalfWarpSync});
  step.shared = oneOf({true, false});
  step.bytes = step.kind == Atomic ? 4 : oneOf({1U, 2U, 4U, 4U, 4U, 4U, 8U});
  step.stride = oneOf({1U, 1U, 1U, 1U, 0U, 2U, 255U});
  step.blockStride = oneOf({128U, 128U, 128U, 128U, 0U});
  step.shift = oneOf({0U, 0U, 0U, 1U, 16U, 32U});
  step.first = oneOf({0U, 0U, 0U, 5U, 32U, 79U});
  step.end = std::min(kThreads, step.first + oneOf({1U, 2U, 16U, 32U, kThreads}));
  return step;
}

std::string lineFor(const Step& step) {
  if (step.kind == Step::Kind::Barrier) return "bar.sync 0;";
  if (step.kind == Step::Kind::WarpSync) return "bar.warp.sync -1;";
  if (step.kind == Step::Kind::HalfWarpSync) return "and.b32 %r0, %t, 16; shl.b32 %r0, 0xffff, %r0; bar.warp.sync %r0;";
  const std::string operation = step.kind == Step::Kind::Load    ? "ld.{}.u{} %d2, [{}];"
                                : step.kind == Step::Kind::Store ? "st.{}.u{} [{}], %d0;"
                                                                 : "red.{}.add.u{} [{}], 1;";
  return fmt::format(
             "sub.u32 %r0, %t, {0}; setp.lt.u32 %p0, %r0, {1}; mad.lo.u32 %r0, %t, {2}, {3}; "
             "mad.lo.u32 %r0, %blk, {4}, %r0; and.b32 %r0, %r0, 255; mad.lo.u32 %r1, %r0, {5}, %s; "
             "mad.wide.u32 %d1, %r0, {5}, %a; cvt.u64.u32 %d0, %i; @%p0 ",
             step.first, step.end - step.first, step.stride, step.shift, step.blockStride, step.bytes) +
         fmt::format(fmt::runtime(operation), step.shared ? "shared" : "global", 8 * step.bytes,
                     step.shared ? "%r1" : "%d1");
}

struct Touch {
  size_t step;
  std::uint32_t block, thread;
};

bool areOrdered(const std::vector<Step>& steps, const Touch& earlier, const Touch& later) {
  if (earlier.block != later.block) return false;
  std::uint32_t together = 1;  // Aligned groups of this many threads have met.
  for (size_t index = earlier.step; index < later.step; ++index) {
    if (steps[index].kind == Step::Kind::Barrier) return true;
    if (steps[index].kind == Step::Kind::WarpSync) together = 32;
    if (steps[index].kind == Step::Kind::HalfWarpSync) together = std::max(together, 16U);
  }
  return earlier.thread / together == later.thread / together;
}

/// The lines that race, by holding every access to a byte against every other.
std::set<int> racingLines(const std::vector<Step>& steps) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<Touch>> ofBytes;
  std::set<int> lines;
  for (size_t index = 0; index < steps.size(); ++index) {
    const Step& step = steps[index];
    for (std::uint32_t block = 0; block < kBlocks && step.kind < Step::Kind::Barrier; ++block) {
      for (std::uint32_t thread = step.first; thread < step.end; ++thread) {
        const Touch touch{index, block, thread};
        const std::uint32_t element = (thread * step.stride + block * step.blockStride + step.shift) % 256;
        for (std::uint32_t byte = element * step.bytes; byte < (element + 1) * step.bytes; ++byte) {
          std::vector<Touch>& earlier = ofBytes[{step.shared ? block : kBlocks, byte}];
          for (const Touch& other : earlier) {
            const bool conflict = step.kind != steps[other.step].kind || step.kind == Step::Kind::Store;
            if (conflict && !areOrdered(steps, other, touch))
              lines.insert({static_cast<int>(other.step + 1), static_cast<int>(index + 1)});
          }
          earlier.push_back(touch);
        }
      }
    }
  }
  return lines;
}

TEST(Races, AreFoundExactlyWhereEveryPairOfAccessesSaysSo) {
  std::mt19937 random(1);
  int racy = 0;
  constexpr int kKernels = 800;
  for (int kernel = 0; kernel < kKernels; ++kernel) {
    std::vector<Step> steps(2 + random() % 7);
    std::string body;
    for (Step& step : steps) {
      step = randomStep(random);
      // Whole rows of words in global memory have a shorter record.
      if (kernel % 2 == 0) step = {step.kind, false, 4, 1, step.blockStride, step.shift, step.first, step.end};
      body += lineFor(step) + "\n";
    }
    const std::set<int> expected = racingLines(steps);
    std::set<int> found;
    for (const Finding& finding : Rig().run(body, kBlocks, kThreads).findings) {
      if (finding.kind != FindingKind::Race) continue;
      for (const FindingPlace& place : finding.places) found.insert(place.source.line);
    }
    ASSERT_EQ(found.empty(), expected.empty()) << body;
    ASSERT_THAT(found, testing::IsSubsetOf(expected)) << body;
    racy += expected.empty() ? 0 : 1;
  }
  EXPECT_GT(racy, kKernels / 5);
  EXPECT_LT(racy, kKernels * 4 / 5);
}

}  // namespace
}  // namespace wb::emulator
