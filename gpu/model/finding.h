#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wb {

/// A line of a user's program. Lines count from 1; 0 means unknown.
struct SourceLine {
  std::string file;
  int line = 0;

  auto operator<=>(const SourceLine&) const = default;
};

enum class FindingKind : std::uint8_t { Race, StreamRace, OutOfBounds, BadAddress, Uninitialized, Barrier, FailedCall };

/// As users and scripts see the kinds, in their order.
constexpr std::array<std::string_view, 7> kFindingKindNames{
    "race", "stream-race", "out-of-bounds", "bad-address", "uninitialized", "barrier", "failed-call"};

constexpr std::string_view nameOf(FindingKind kind) { return kFindingKindNames.at(static_cast<size_t>(kind)); }

/// One side of a fault.
struct FindingPlace {
  SourceLine source;
  std::string note;  ///< What happens there: "thread 3 of block 0 writes `s[3]`".

  bool operator==(const FindingPlace&) const = default;
};

/// One fault in a program, however many threads or launches meet it.
struct Finding {
  FindingKind kind = FindingKind::Race;
  std::vector<FindingPlace> places;  ///< The first is where the error is reported. Two may share a line.
  std::string message;               ///< Complete without the notes.
  std::string fix;                   ///< A change that is safe.

  bool operator==(const Finding&) const = default;
};

}  // namespace wb
