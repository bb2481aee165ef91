#include <bitset>
#include <random>

#include "gpu/emulator/device/memory/initialised_bytes.h"
#include "tests/device/rig.h"

namespace wb::emulator {
namespace {

using testing::Each, testing::ElementsAre;
using Model = std::bitset<256>;

Model modelOf(const ByteSet& set) {
  Model model;
  set.forEachRun([&](std::uint64_t begin, std::uint64_t bytes) {
    for (std::uint64_t byte = begin; byte < begin + bytes; ++byte) model.set(byte);
  });
  return model;
}

TEST(ByteSet, FindsTheFirstCommonByte) {
  std::mt19937 random(2);
  const auto randomSet = [&](Model& model) {
    ByteSet set;
    for (std::uint64_t begin = random() % 64, bytes = 1, gap = 7; begin + bytes <= model.size(); begin += bytes + gap) {
      set.append(begin, bytes);
      model |= modelOf(ByteSet(begin, bytes));
      if (random() % 4 == 0) gap = random() % 40;
      if (random() % 4 == 0) bytes = 1 + random() % 3;
    }
    return set;
  };
  for (int round = 0; round < 500; ++round) {
    Model one, other;
    const ByteSet first = randomSet(one);
    const ByteSet second = randomSet(other);
    ASSERT_EQ(modelOf(first), one);
    size_t expected = 0;
    while (expected < one.size() && !(one[expected] && other[expected])) ++expected;
    ASSERT_EQ(first.firstCommon(second).value_or(one.size()), expected);
  }
}

TEST(InitialisedBytes, BehavesAsABitForEachByte) {
  std::mt19937 random(3);
  Model model;
  InitialisedBytes bytes(model.size());
  for (int round = 0; round < 2000; ++round) {
    const std::uint64_t begin = random() % 3 == 0 ? 0 : random() % model.size();
    const std::uint64_t end = begin + random() % (model.size() - begin + 1);
    const bool initialised = random() % 3 != 0;
    bytes.set(begin, end, initialised);
    bytes.shrink();
    for (std::uint64_t byte = begin; byte < end; ++byte) model[byte] = initialised;
    ASSERT_EQ(modelOf(bytes.toSet(0, model.size())), model);
  }
}

TEST(DeviceMemory, IsCappedAndRefusesCopiesPastAnAllocation) {
  DeviceOptions options;
  options.memoryBytes = 1000;
  Device device(options);
  const Address first = device.allocate(600)->base;
  EXPECT_EQ(device.allocate(600), nullptr);
  EXPECT_EQ(device.allocate(~std::uint64_t{0}), nullptr);
  EXPECT_FALSE(device.fill(first + 1, 0, 600));
  EXPECT_TRUE(device.release(first));
  EXPECT_FALSE(device.release(first));
  EXPECT_FALSE(device.fill(first, 0, 1));
  EXPECT_NE(device.allocate(600), nullptr);
}

TEST(Footprints, KeepInterleavedBytesApart) {
  Rig rig;
  const LaunchResult result =
      rig.run("mad.wide.u32 %d0, %i, 2, %a; ld.global.u8 %r0, [%d0];\nst.global.u8 [%d0+1], %r0;", 4, 64);
  const std::vector<Footprint>& footprints = *result.footprints;
  ASSERT_EQ(footprints.size(), 2U);
  EXPECT_EQ(footprints[0].bytes, ByteSet(0, 1, 256, 2));
  EXPECT_EQ(footprints[1].bytes, ByteSet(1, 1, 256, 2));
  EXPECT_EQ(footprints[1].kind, AccessKind::Store);
  EXPECT_EQ(footprints[1].lines.at(0).source.line, 2);
}

TEST(Reuse, ReplaysALaunchOnlyWhileItsInputIsTheSame) {
  Rig rig;
  const Launch launch = rig.prepare("ld.global.u32 %r0, [%pa]; add.u32 %r0, %r0, 1; st.global.u32 [%pa], %r0;", 4, 64);
  std::vector<bool> reused;
  for (const std::uint8_t upload : {1, 1, 1, 1, 2}) {
    rig.device.fill(rig.a, upload, 1024);
    reused.push_back(rig.device.launch(launch).reused);
    EXPECT_THAT(rig.words(rig.a, 256), Each(0x01010101U * upload + 1));
  }
  EXPECT_THAT(reused, ElementsAre(false, false, true, true, false));
  for (int step = 0; step < 20; ++step) EXPECT_FALSE(rig.device.launch(launch).reused);
  EXPECT_THAT(rig.words(rig.a, 256), Each(0x02020202U + 21));
}

TEST(Reuse, SeesWhatTheHostWritesToManagedMemory) {
  Rig rig;
  std::uint32_t managed = 0;
  rig.a = rig.device.adopt(MemoryKind::Managed, reinterpret_cast<Address>(&managed), &managed, sizeof managed)->base;
  const Launch launch = rig.prepare("ld.global.u32 %r0, [%a]; st.global.u32 [%b], %r0;", 1, 1);
  for (const std::uint32_t value : {1, 1, 1, 1, 7}) {
    managed = value;
    rig.device.launch(launch);
    EXPECT_THAT(rig.words(rig.b, 1), ElementsAre(value));
  }
}

}  // namespace
}  // namespace wb::emulator
