#include "gpu/base/text.h"

#include <algorithm>
#include <atomic>
#include <ranges>

namespace wb {
namespace {
std::atomic<Translator> installedTranslator = nullptr;
}

void setTranslator(Translator translator) { installedTranslator = translator; }

std::string translated(const std::string& english) {
  const Translator translator = installedTranslator;
  return translator != nullptr && !english.empty() ? translator(english) : english;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const size_t first = text.find_first_not_of(blanks);
  return first == std::string_view::npos ? std::string_view()
                                         : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (size_t i = 0; i < parts.size(); ++i) text.append(i == 0 ? "" : separator).append(parts[i]);
  return text;
}

std::vector<std::string> piecesOf(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (const auto piece : std::views::split(text, separator)) pieces.emplace_back(piece.begin(), piece.end());
  return pieces;
}

std::vector<std::string_view> linesOf(std::string_view text) {
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(byteOrderMark)) text.remove_prefix(byteOrderMark.size());
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const size_t end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
  }
  return lines;
}

std::string harmless(std::string_view text) {
  std::string shown;
  shown.reserve(text.size());
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    // U+0080 to U+009F are control characters too, and one of them starts an escape sequence.
    const bool wide = byte == 0xC2 && i + 1 < text.size() && (static_cast<unsigned char>(text[i + 1]) & 0xE0U) == 0x80U;
    const bool control = wide || byte == 0x7F || (byte < ' ' && byte != '\t' && byte != '\n');
    shown.push_back(control ? '?' : text[i]);
    if (wide) ++i;
  }
  return shown;
}

std::string shortened(std::string_view text, size_t bytes) {
  size_t end = std::min(text.size(), bytes);
  while (end > 0 && end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;
  std::string shown = harmless(text.substr(0, end));
  std::ranges::replace_if(shown, [](char c) { return c == '\t' || c == '\n'; }, '?');
  return end < text.size() ? shown + "…" : shown;
}

InputError mistakeAt(TextPlace place, const std::string& cause) {
  return InputError(say("Line {}: {}", place.line, cause), place);
}

}  // namespace wb
