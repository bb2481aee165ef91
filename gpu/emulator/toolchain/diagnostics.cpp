#include "gpu/emulator/toolchain/diagnostics.h"

#include <algorithm>
#include <charconv>

#include "gpu/base/text.h"

namespace wb::emulator {
namespace {

constexpr size_t kAbsent = std::string_view::npos;

std::string_view between(std::string_view text, std::string_view before, std::string_view after) {
  const size_t start = text.find(before);
  if (start == kAbsent) return {};
  text.remove_prefix(start + before.size());
  return text.substr(0, text.find(after));
}

/// Takes ":12" or "(12" off the end of `text`. 0 when it has neither.
int takeNumber(std::string_view& text) {
  const size_t mark = text.find_last_not_of("0123456789");
  if (mark == kAbsent || mark + 1 == text.size() || (text[mark] != ':' && text[mark] != '(')) return 0;
  int number = 0;
  std::from_chars(text.data() + mark + 1, text.data() + text.size(), number);
  text = text.substr(0, mark);
  return number;
}

/// "hw.cu(12)", "hw.cu:12" or "hw.cu:12:5".
SourceLine placeOf(std::string_view text) {
  if (text.ends_with(')')) text.remove_suffix(1);
  const int last = takeNumber(text);
  const int before = takeNumber(text);
  return last == 0 ? SourceLine{} : SourceLine{std::string(text), before != 0 ? before : last};
}

}  // namespace

void appendNewMessages(std::string& messages, std::string_view more) {
  const size_t known = messages.size();
  while (!more.empty()) {
    const size_t blankLine = more.find("\n\n");
    const std::string_view paragraph = more.substr(0, blankLine == kAbsent ? kAbsent : blankLine + 2);
    if (std::string_view(messages).substr(0, known).find(paragraph) == kAbsent) messages += paragraph;
    more.remove_prefix(paragraph.size());
  }
}

CompileError firstErrorIn(std::string_view messages) {
  for (const std::string_view line : linesOf(messages)) {
    for (const std::string_view mark :
         {": error", ": fatal error", ": catastrophic error", "ptxas error", "ptxas fatal"}) {
      const size_t at = line.find(mark);
      const size_t colon = at == kAbsent ? kAbsent : line.find(": ", at + 1);
      if (colon != kAbsent) return {placeOf(line.substr(0, at)), std::string(line.substr(colon + 2))};
    }
    for (const std::string_view mark : {": undefined reference to", ": multiple definition of"}) {
      const size_t at = line.find(mark);
      if (at == kAbsent) continue;
      const size_t tool = line.substr(0, at).rfind("ld: ");
      const size_t start = tool == kAbsent ? 0 : tool + 4;
      const std::string_view place = line.substr(start, at - start);
      return {placeOf(place.substr(0, place.find(":("))), std::string(line.substr(at + 2))};
    }
  }
  return {};
}

std::map<std::string, std::uint32_t> registersIn(std::string_view listing) {
  std::map<std::string, std::uint32_t> registers;
  std::string kernel;
  for (const std::string_view line : linesOf(listing)) {
    if (const std::string_view name = between(line, "entry function '", "'"); !name.empty()) kernel = name;
    if (const std::string_view count = between(line, ": Used ", " "); !count.empty())
      std::from_chars(count.data(), count.data() + count.size(), registers[kernel]);
  }
  return registers;
}

std::string complaintsIn(std::string_view listing) {
  std::string complaints;
  for (const std::string_view line : linesOf(listing)) {
    if (!line.empty() && !line.starts_with("ptxas info") && !line.starts_with(' '))
      complaints += fmt::format("{}\n", line);
  }
  return complaints;
}

std::vector<std::string> undefinedNamesIn(std::string_view messages) {
  std::vector<std::string> names;
  for (const std::string_view line : linesOf(messages)) {
    const std::string_view name = between(line, "undefined reference to `", "'");
    if (!name.empty() && std::ranges::find(names, name) == names.end()) names.emplace_back(name);
  }
  return names;
}

bool asksForRelocatableCode(std::string_view messages) {
  const auto signs = {"Unresolved extern function", "is treated as a static definition", "static-global-template-stub"};
  return std::ranges::any_of(signs, [&](const char* sign) { return messages.find(sign) != kAbsent; });
}

bool launchesFromDevice(std::string_view message) { return message.find("kernel launch from __device__") != kAbsent; }

}  // namespace wb::emulator
