#pragma once

#include "tests/emulator/isa/cases.h"

namespace wb::test::isa {

/// Empty if every sample agrees within the case's bounds; else their number, and the first few with their inputs.
std::string disagreement(const Case& each, const Words& gpu, const Words& emulated);

/// What is kept of a GPU's results: a hash of all of them where no error is allowed, else some of the values.
std::string recordOf(const Case& each, const Words& gpu);
/// As disagreement(), against what recordOf() kept.
std::string disagreementWithRecord(const Case& each, const std::string& record, const Words& emulated);

}  // namespace wb::test::isa
