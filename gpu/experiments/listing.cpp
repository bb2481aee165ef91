#include "gpu/experiments/listing.h"

#include <algorithm>

#include "gpu/base/text.h"
#include "gpu/experiments/embedded.h"

namespace wb {
namespace {

constexpr std::string_view kDivider = "// The rest sets up, runs and prints.";

/// What follows "//@NAME " in a line, up to the next mark. Empty without that mark.
std::string_view argumentOf(std::string_view line, const std::string& name) {
  const std::string mark = "//@" + name + " ";
  const size_t found = line.find(mark);
  if (found == std::string_view::npos) return {};
  line.remove_prefix(found + mark.size());
  return trimmed(line.substr(0, line.find("//@")));
}

std::vector<std::string> partsNamedIn(std::string_view line) { return piecesOf(argumentOf(line, "part"), ' '); }

/// NAME gives the constant itself, quoted where a string stands. NAME=VALUE gives whether it has that value.
std::string valueFor(std::string_view setting, std::string_view standing, const Constants& constants) {
  const size_t equals = setting.find('=');
  const std::string& value = constants.at(std::string(setting.substr(0, equals)));
  if (equals != std::string_view::npos) return value == setting.substr(equals + 1) ? "true" : "false";
  return standing.starts_with('"') ? '"' + value + '"' : value;
}

/// With its setting filled in, and without its marks.
std::string plainLine(std::string_view marked, const Constants& constants) {
  std::string line(marked.substr(0, marked.find("//@")));
  line.erase(line.find_last_not_of(' ') + 1);
  if (const std::string_view setting = argumentOf(marked, "setting"); !setting.empty()) {
    const size_t start = line.find("= ") + 2;
    const size_t length = line.find(';', start) - start;
    line.replace(start, length, valueFor(setting, marked.substr(start, length), constants));
  }
  return line;
}

}  // namespace

std::vector<std::string> partsOf(std::string_view program) {
  std::vector<std::string> parts;
  for (const std::string_view line : linesOf(program)) {
    for (std::string& name : partsNamedIn(line)) {
      if (std::ranges::find(parts, name) == parts.end()) parts.push_back(std::move(name));
    }
  }
  return parts;
}

std::string exportedListing(std::string_view program, const Constants& constants, std::string_view part) {
  const std::vector<std::string> parts = partsOf(program);
  if (!parts.empty() && std::ranges::find(parts, part) == parts.end()) part = parts.front();
  const std::string whole = withIncludesExpanded(program);
  std::string listing;
  bool wanted = true;
  for (const std::string_view line : linesOf(whole)) {
    if (trimmed(line).starts_with("//@")) {
      const std::vector<std::string> names = partsNamedIn(line);
      wanted = names.empty() || std::ranges::find(names, part) != names.end();
    } else if (wanted && !(line.empty() && listing.ends_with("\n\n"))) {
      listing += plainLine(line, constants) + '\n';
    }
  }
  return listing;
}

std::string measuredListing(std::string_view program) {
  return withIncludesExpanded(program.substr(0, program.find(kDivider)));
}

std::string shownListing(std::string_view program, const Constants& constants) {
  const std::string measured = measuredListing(program);
  std::string listing;
  bool pastHeaders = false;
  for (const std::string_view line : linesOf(measured)) {
    pastHeaders = pastHeaders || line.empty();
    listing += (pastHeaders ? plainLine(line, constants) : "") + '\n';
  }
  return listing;
}

}  // namespace wb
