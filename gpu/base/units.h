#pragma once

#include <cstdint>
#include <string>

namespace wb {

using Nanoseconds = std::int64_t;

constexpr Nanoseconds kMicrosecond = 1'000;
constexpr Nanoseconds kMillisecond = 1'000'000;
constexpr Nanoseconds kSecond = 1'000'000'000;
constexpr std::uint64_t kKiB = 1024;
constexpr std::uint64_t kMiB = kKiB * kKiB;
constexpr std::uint64_t kGiB = kKiB * kMiB;

/// Bandwidth is in bytes per nanosecond (GB/s), Flops in operations per nanosecond (GFLOP/s), Share from 0 to 1.
enum class Unit : std::uint8_t { Count, Number, Time, Bytes, Bandwidth, Flops, Cycles, Share, Ratio };

/// Three significant digits and the unit: "12.3 µs", "256 MiB", "1.93×".
std::string formatted(double value, Unit unit);

template <typename Number>
std::string asTime(Number nanoseconds) {
  return formatted(static_cast<double>(nanoseconds), Unit::Time);
}
template <typename Number>
std::string asBytes(Number bytes) {
  return formatted(static_cast<double>(bytes), Unit::Bytes);
}
template <typename Number>
std::string asCount(Number count) {
  return formatted(static_cast<double>(count), Unit::Count);
}

}  // namespace wb
