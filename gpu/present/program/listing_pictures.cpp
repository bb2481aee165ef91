#include <algorithm>

#include "gpu/base/text.h"
#include "gpu/present/program/pictures.h"
#include "gpu/present/program_wording.h"

namespace wb {
namespace {

constexpr int kMostListedLines = 20;

Listing withMargins(Listing::Side side) {
  const std::array headings = marginHeadings();
  return tidied({{std::move(side)}, {headings.begin(), headings.end()}});
}

/// From the kernel's head to its closing brace, or as much of that round `line` as a slide holds.
std::pair<int, int> rangeAround(const ProgramDigest& digest, const KernelRun& run, const SourceLine& line) {
  int first = line.line;
  int last = line.line;
  const bool inKernel = countsAt(run, line) != nullptr || run.definedAt == line;
  for (const LineCounts& counts : run.counts.lines) {
    if (!inKernel || counts.source.file != line.file || counts.source.line <= 0) continue;
    first = std::min(first, counts.source.line);
    last = std::max(last, counts.source.line);
  }
  const auto textAt = [&](int number) { return digest.lineAt({line.file, number}).text; };
  if (!inKernel) {
    first = std::max(1, first - kMostListedLines / 2);
    last += kMostListedLines / 2;
  } else if (run.definedAt.file == line.file && run.definedAt.line > 0) {
    first = std::min(first, run.definedAt.line);
    if (textAt(first - 1).starts_with("template")) --first;
    while (!textAt(last).starts_with('}') && trimmed(textAt(last + 1)).starts_with('}')) ++last;
  }
  last = std::max(line.line, std::min(last, digest.linesIn(line.file)));
  first = std::max(first, std::min(line.line - kMostListedLines / 2, last - kMostListedLines + 1));
  return {first, std::min(last, first + kMostListedLines - 1)};
}

}  // namespace

Picture linesPicture(const ProgramDigest& digest) {
  constexpr size_t kMostRows = 17;
  // The worst lines that fit, gathered under their kernels.
  std::vector<std::pair<const KernelCost*, std::vector<const LineCost*>>> groups;
  size_t rows = 0;
  size_t shown = 0;
  for (const auto& [kernel, line] : digest.worstLines) {
    auto group = std::ranges::find(groups, kernel, &decltype(groups)::value_type::first);
    rows += (group == groups.end() ? 2 : 1) + (line->diagnoses.empty() ? 0 : 1);
    if (rows > kMostRows) break;
    if (group == groups.end()) group = groups.insert(group, {kernel, {}});
    group->second.push_back(line);
    ++shown;
  }
  Listing::Side side{shown == digest.worstLines.size()
                         ? say("The costliest lines, for each warp")
                         : say("The {} costliest of {} lines, for each warp", shown, digest.worstLines.size())};
  for (const auto& [kernel, lines] : groups) {
    side.lines.push_back({0, shortened(kernel->name, 48)});
    for (const LineCost* cost : lines) {
      const SourceLine& source = cost->counts.source;
      const LineMargin margin = marginOf(*cost);
      Listing::Line line = digest.lineAt(source);
      line.text = source.line > 0 ? trimmed(line.text) : say("A library's code");
      line.margin = figuresOf(margin);
      line.details = shortPlaceOf(source) + "\n" + margin.tooltip;
      if (!cost->diagnoses.empty()) {
        line.light = margin.waste == Waste::Much ? Ink::Bad : Ink::Second;
        line.remark = inQuotes(cost->diagnoses.front().name);
      }
      side.lines.push_back(std::move(line));
    }
  }
  const auto& [kernel, worst] = digest.worstLines.front();
  const std::string headline = worst->diagnoses.empty()
                                   ? say("No line wastes much")
                                   : say("{} wastes most on {}: {}", shortened(kernel->name, 32),
                                         digest.nameOfLine(worst->counts.source), inQuotes(worst->diagnoses[0].name));
  // The counts of a run that ended early are not the program's, so the headline stays with how it ended.
  return {program_picture::kLines,
          say("Lines"),
          {{{withMargins(std::move(side))}}},
          digest.result.ending == Ending::Exited ? headline : ""};
}

Picture listingPicture(const Spotlight& spot) {
  constexpr int kMostRemarks = 3;
  const ProgramDigest& digest = spot.digest;
  const KernelRun* launched = digest.runOf(spot.launch);
  const KernelRun& run = launched != nullptr ? *launched : *digest.kernels.front().first;
  const SourceLine centre = spot.line.line > 0        ? spot.line
                            : run.definedAt.line > 0  ? run.definedAt
                            : run.launchedAt.line > 0 ? run.launchedAt
                                                      : SourceLine{digest.fileNamed({}), 1};
  const auto [first, last] =
      rangeAround(digest, run, {centre.file, std::clamp(centre.line, 1, std::max(1, digest.linesIn(centre.file)))});
  const std::string kernelName = digest.nameOfKernel(run);
  Listing::Side side{say("For each warp, on average")};
  std::string headline;
  for (int number = first; number <= last; ++number) {
    const SourceLine source{centre.file, number};
    Listing::Line& line = side.lines.emplace_back(digest.annotatedLineAt(source));
    if (!line.light) continue;
    std::vector<std::string> kinds;
    for (const size_t finding : digest.marginAt(source)->findings)
      addMissing(kinds, {titleOf(digest.result.findings[finding].kind)});
    line.remark = joined(kinds);
    if (headline.empty()) headline = say("A finding on {}: {}", digest.nameOfLine(source), line.remark);
  }
  // The margins of a template are those of this instance.
  int remarks = 0;
  for (const auto& [kernel, cost] : digest.worstLines) {
    const SourceLine& source = cost->counts.source;
    if (kernel->first->signature != run.signature || source.file != centre.file || source.line < first ||
        source.line > last)
      continue;
    Listing::Line& line = side.lines[source.line - first];
    const LineMargin margin = marginOf(*cost);
    line.margin = figuresOf(margin);
    if (line.light) continue;
    line.details = margin.tooltip;
    if (margin.waste == Waste::None || cost->diagnoses.empty() || ++remarks > kMostRemarks) continue;
    line.light = inkOf(margin.waste);
    line.remark = inQuotes(cost->diagnoses.front().name);
    if (headline.empty())
      headline = say("{} wastes most on {}: {}", kernelName, digest.nameOfLine(source), line.remark);
  }
  if (headline.empty()) headline = say("Lines {} to {} waste little or nothing", first, last);
  return {program_picture::kListing, say("Listing"), {{{withMargins(std::move(side))}}}, headline};
}

}  // namespace wb
