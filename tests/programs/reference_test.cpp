#include "gpu/base/json.h"
#include "gpu/formats/program_export.h"
#include "tests/programs/checking.h"

// expected.json holds what an H200 printed, and what Nsight Compute counted there.
namespace wb::test {
namespace {

using ReferenceProgram = EachProgram;

bool withinOnePercent(double found, double wanted, double scale) { return std::abs(found - wanted) <= scale / 100; }

/// Machine code merges neighbouring shared loads, so passes are compared by their excess over the ideal.
bool agrees(const Json& found, const Json& wanted) {
  const auto figure = [](const Json& line, const char* key) { return line.value(key, 0.0); };
  const auto excess = [&](const Json& line) { return figure(line, "shared_passes") - figure(line, "shared_ideal"); };
  return std::ranges::all_of(std::array{"global_sectors", "global_ideal"},
                             [&](const char* key) {
                               return withinOnePercent(figure(found, key), figure(wanted, key), figure(wanted, key));
                             }) &&
         withinOnePercent(excess(found), excess(wanted), excess(wanted));
}

bool hasAtomics(const Json& line) {
  return std::ranges::any_of(line["accesses"], [](const Json& access) { return access["kind"] == "atomic"; });
}

void expectCounts(const Json& launches, const Json& wanted) {
  ASSERT_EQ(launches.size(), wanted.size());
  for (size_t index = 0; index < wanted.size(); ++index) {
    EXPECT_EQ(launches[index]["kernel"], wanted[index]["kernel"]);
    EXPECT_GT(launches[index]["predicted_ns"], 0);
    std::map<std::string, Json> lines;
    for (const Json& line : launches[index]["lines"]) lines[line["line"].dump()] = line;
    for (const auto& entry : wanted[index]["lines"].items()) {
      ASSERT_TRUE(lines.contains(entry.key())) << "line " << entry.key();
      const Json& line = lines[entry.key()];
      EXPECT_TRUE(hasAtomics(line) || agrees(line, entry.value())) << line << "\nis not\n" << entry.value();
    }
  }
}

TEST_P(ReferenceProgram, DoesAsOnAGpu) {
  const Json wanted = Json::parse(readFile(WARPBOARD_PROGRAMS "/expected.json", kMiB)).at(GetParam());
  const ProgramResult result = checkProgram(requestFor({GetParam()}));
  SCOPED_TRACE(accountOf(result));
  std::string text;
  writeProgramJson(result, [&](std::string_view part) { text += part; });
  const Json found = Json::parse(text);

  EXPECT_EQ(found["origin"], "emulated");
  EXPECT_EQ(found["exit_status"], 0);
  EXPECT_EQ(result.checkStatus(), wanted.contains("fault") ? 1 : 0);
  ASSERT_EQ(found["findings"].size(), wanted.count("fault"));
  if (wanted.contains("fault")) {
    const Json& finding = found["findings"][0];
    EXPECT_EQ(finding["kind"], wanted["fault"]["kind"]);
    EXPECT_EQ(finding["file"], GetParam());
    EXPECT_THAT(finding["lines"].get<std::vector<int>>(),
                testing::IsSupersetOf(wanted["fault"]["lines"].get<std::vector<int>>()));
  } else {
    EXPECT_EQ(found["output"], wanted["output"]);
  }
  if (wanted.contains("launches")) expectCounts(found["launches"], wanted["launches"]);
}

INSTANTIATE_TEST_SUITE_P(Programs, ReferenceProgram, testing::ValuesIn(programsIn({"clean", "faulty", "kernels"})),
                         stemOf);

}  // namespace
}  // namespace wb::test
