#include "tests/support/listings.h"

#include <atomic>
#include <thread>

#include "tests/gpu/on_gpu.h"

namespace wb::test {
namespace {

TEST_F(OnGpu, EveryListingBuildsWithPlainNvccAndPrintsItsEffect) {
  const std::vector<ListingCase> cases = listingCases();
  const std::vector<TemporaryFolder> folders(cases.size());
  std::vector<Outcome> builds(cases.size());
  {
    // They are built side by side, and then run one at a time on a quiet machine.
    std::atomic<size_t> next = 0;
    std::vector<std::jthread> builders;
    while (builders.size() < std::max(1U, std::thread::hardware_concurrency())) {
      builders.emplace_back([&] {
        for (size_t i = next++; i < cases.size(); i = next++) builds[i] = buildWithNvcc(cases[i].program(), folders[i]);
      });
    }
  }
  for (size_t i = 0; i < cases.size(); ++i) {
    SCOPED_TRACE(cases[i].name);
    EXPECT_EQ(builds[i].status, 0) << builds[i].out << builds[i].errors;
    if (builds[i].status != 0) continue;
    // A listing times each kernel once, and a few microseconds of the host's can undo that. So the median run decides.
    std::array<Outcome, 3> runs;
    for (Outcome& ran : runs) {
      ran = execute({{folders[i] / "program"}});
      EXPECT_TRUE(ran.status == 0 || !cases[i].findings.empty()) << ran.errors;
    }
    fmt::print("[{}]\n{}", cases[i].name, runs[0].out);
    for (const std::string& claim : cases[i].claims)
      EXPECT_GE(std::ranges::count_if(runs, [&](const Outcome& ran) { return holds(claim, ran.out); }), 2) << claim;
  }
}

}  // namespace
}  // namespace wb::test
