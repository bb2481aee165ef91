#include "gpu/emulator/device/launch_cache.h"

#define XXH_INLINE_ALL
#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <cstring>

namespace wb::emulator {
namespace {

constexpr size_t kMostEntries = 4096;
/// Hashing this many bytes takes as long as one instruction of a warp.
constexpr std::uint64_t kBytesPerInstruction = 64;
constexpr int kMostMissesCounted = 12;

std::string keyOf(const Launch& launch) {
  std::string key =
      fmt::format("{} {} {} {} {} {} {} {} {} {} {} {}:", launch.kernel, launch.grid.x, launch.grid.y, launch.grid.z,
                  launch.block.x, launch.block.y, launch.block.z, launch.dynamicSharedBytes, launch.cooperative,
                  launch.exactReads, launch.source.line, launch.source.file);
  return key.append(reinterpret_cast<const char*>(launch.arguments.data()), launch.arguments.size());
}

/// Of the bytes, and of which of them are initialised.
std::array<std::uint64_t, 2> digestOf(const Allocation& allocation, std::uint64_t begin, std::uint64_t end) {
  std::uint64_t seed = 0;
  allocation.initialised.toSet(begin, end).forEachRun([&](std::uint64_t run, std::uint64_t bytes) {
    seed = XXH3_64bits_withSeed(std::array{run, bytes}.data(), 2 * sizeof run, seed);
  });
  const XXH128_hash_t hash = XXH3_128bits_withSeed(allocation.storage + begin, end - begin, seed);
  return {hash.low64, hash.high64};
}

}  // namespace

LaunchResult LaunchCache::run(const Launch& launch, const std::function<LaunchResult()>& execute) {
  if (entries_.size() >= kMostEntries) entries_.clear();
  const auto [place, isNew] = entries_.try_emplace(keyOf(launch));
  Entry& entry = place->second;
  if (entry.result) {
    if (matches(entry)) return replay(entry);
    // A simulation never repeats itself, so each miss doubles the wait before the next try.
    entry.result.reset();
    entry.misses = std::min(entry.misses + 1, kMostMissesCounted);
    entry.launchesToSkip = (std::uint64_t{1} << entry.misses) - 2;
  }
  if (!entry.extracts.empty() && entry.launchesToSkip == 0) return record(entry, execute);
  entry.launchesToSkip -= std::min<std::uint64_t>(entry.launchesToSkip, 1);
  entry.extracts.clear();
  LaunchResult result = execute();
  entry.extracts = extractsOf(result);
  return result;
}

/// Empty if the launch cannot be replayed, or is not worth it.
std::vector<LaunchCache::Extract> LaunchCache::extractsOf(const LaunchResult& result) const {
  std::vector<Extract> extracts;
  if (result.stop != Stop::None || !result.repeatable) return extracts;
  for (const Footprint& footprint : *result.footprints) {
    const std::uint64_t begin = footprint.bytes.begin();
    const std::uint64_t end = footprint.bytes.end();
    const Allocation* allocation = memory_.find(footprint.base);
    if (allocation == nullptr) return {};
    if (extracts.empty() || extracts.back().base != footprint.base) {
      Extract& added = extracts.emplace_back();
      added.base = footprint.base;
      added.allocationBytes = allocation->info.bytes;
      added.begin = begin;
    }
    Extract& extract = extracts.back();
    extract.begin = std::min(extract.begin, begin);
    extract.end = std::max(extract.end, end);
    if (footprint.kind == AccessKind::Load) continue;
    extract.writtenBegin = extract.writtenEnd == 0 ? begin : std::min(extract.writtenBegin, begin);
    extract.writtenEnd = std::max(extract.writtenEnd, end);
  }
  std::uint64_t bytes = 0;
  for (const Extract& extract : extracts) bytes += extract.end - extract.begin;
  if (bytes / kBytesPerInstruction > result.counts->totals.instructions) return {};
  return extracts;
}

Allocation* LaunchCache::allocationOf(const Extract& extract) const {
  Allocation* allocation = memory_.find(extract.base);
  const bool fits = allocation != nullptr && allocation->info.base == extract.base &&
                    allocation->info.bytes == extract.allocationBytes;
  return fits ? allocation : nullptr;
}

bool LaunchCache::matches(Entry& entry) const {
  return std::ranges::all_of(entry.extracts, [&](Extract& extract) {
    const Allocation* allocation = allocationOf(extract);
    if (allocation == nullptr) return false;
    const std::pair version(allocation->info.id, allocation->version);
    if (extract.matched == version && !allocation->hostVisible()) return true;
    if (digestOf(*allocation, extract.begin, extract.end) != extract.before) return false;
    extract.matched = version;
    return true;
  });
}

LaunchResult LaunchCache::record(Entry& entry, const std::function<LaunchResult()>& execute) {
  std::vector<Extract> expected = std::move(entry.extracts);
  for (Extract& extract : expected) {
    extract.after = {};
    const Allocation* allocation = allocationOf(extract);
    if (allocation == nullptr) {
      extract.base = 0;
      continue;
    }
    extract.before = digestOf(*allocation, extract.begin, extract.end);
    extract.matched = {allocation->info.id, allocation->version};
  }
  LaunchResult result = execute();
  entry.extracts = extractsOf(result);
  const auto sameSpan = [](const Extract& one, const Extract& other) {
    return std::tie(one.base, one.begin, one.end) == std::tie(other.base, other.begin, other.end);
  };
  if (entry.extracts.empty() || !std::ranges::equal(expected, entry.extracts, sameSpan)) {
    entry.misses = std::min(entry.misses + 1, kMostMissesCounted);
    entry.launchesToSkip = (std::uint64_t{1} << entry.misses) - 2;
    return result;
  }
  for (size_t index = 0; index < expected.size(); ++index) {
    Extract& extract = entry.extracts[index];
    extract.before = expected[index].before;
    extract.matched = expected[index].matched;
    const Allocation& allocation = *allocationOf(extract);
    if (extract.writtenEnd == 0 || digestOf(allocation, extract.begin, extract.end) == extract.before) continue;
    const std::uint64_t bytes = extract.writtenEnd - extract.writtenBegin;
    makeRoom(bytes);
    extract.after = Pages(bytes);
    std::memcpy(extract.after.data(), allocation.storage + extract.writtenBegin, bytes);
    extract.initialisedAfter = allocation.initialised.toSet(extract.writtenBegin, extract.writtenEnd);
  }
  entry.result = result;
  entry.result->findings.clear();
  entry.result->reused = true;
  return result;
}

LaunchResult LaunchCache::replay(Entry& entry) const {
  entry.misses = 0;
  for (const Extract& extract : entry.extracts) {
    if (extract.after.size() == 0) continue;
    Allocation& allocation = *allocationOf(extract);
    std::memcpy(allocation.storage + extract.writtenBegin, extract.after.data(), extract.after.size());
    extract.initialisedAfter.forEachRun(
        [&](std::uint64_t run, std::uint64_t bytes) { allocation.initialised.set(run, run + bytes, true); });
    allocation.initialised.shrink();
    ++allocation.version;
  }
  // An address may have been freed and given out again.
  const auto idAt = [&](const Footprint& footprint) { return memory_.find(footprint.base)->info.id; };
  if (std::ranges::any_of(*entry.result->footprints,
                          [&](const Footprint& old) { return old.allocation != idAt(old); })) {
    std::vector<Footprint> footprints = *entry.result->footprints;
    for (Footprint& footprint : footprints) footprint.allocation = idAt(footprint);
    entry.result->footprints = std::make_shared<const std::vector<Footprint>>(std::move(footprints));
  }
  return *entry.result;
}

/// What is saved stays within the size of the program's own memory on the device.
void LaunchCache::makeRoom(std::uint64_t bytes) {
  std::uint64_t kept = bytes;
  for (auto& [key, entry] : entries_) {
    if (!entry.result) continue;
    std::uint64_t saved = 0;
    for (const Extract& extract : entry.extracts) saved += extract.after.size();
    if (saved == 0 || kept + saved <= memory_.reachableBytes() + 16 * kMiB) {
      kept += saved;
    } else {
      entry = {{}, std::nullopt, entry.misses + 1, std::uint64_t{1} << std::min(entry.misses, kMostMissesCounted)};
    }
  }
}

}  // namespace wb::emulator
