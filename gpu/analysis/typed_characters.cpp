#include "gpu/analysis/typed_characters.h"

#include <algorithm>
#include <tao/pegtl.hpp>

namespace wb {
namespace {

/// 0 for a character that stands for no ASCII one.
char plainFormOf(char32_t character) {
  if (character >= U'！' && character <= U'～') return static_cast<char>(character - U'！' + U'!');
  if (character >= 0x2000 && character <= 0x200B) return ' ';  // From the en quad to the zero-width space.
  switch (character) {
    case 0x00A0:  // The no-break spaces, the mathematical and the ideographic space, and a stray byte-order mark.
    case 0x202F:
    case 0x205F:
    case 0x3000:
    case 0xFEFF: return ' ';
    case U'×':
    case U'·':
    case U'∗': return '*';
    case U'÷': return '/';
    case U'‐':
    case U'‑':
    case U'–':
    case U'−': return '-';
    case U'。': return '.';
    default: return 0;
  }
}

}  // namespace

std::string withPlainCharacters(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return std::string(text);
  std::string plain;
  plain.reserve(text.size());
  tao::pegtl::memory_input<tao::pegtl::tracking_mode::lazy, tao::pegtl::eol::lf, const char*> input(text, "");
  while (!input.empty()) {
    const auto [character, bytes] = tao::pegtl::utf8::any::peek_t::peek(input);
    const char replacement = plainFormOf(character);
    plain.push_back(replacement != 0 ? replacement : input.peek_char());
    input.bump(replacement != 0 ? bytes : 1);
  }
  return plain;
}

std::string_view withoutFinalSemicolon(std::string_view text) {
  return text.substr(0, text.find_last_not_of("; \t\r\n") + 1);
}

}  // namespace wb
