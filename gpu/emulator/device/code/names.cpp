#include "gpu/emulator/device/code/names.h"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

namespace wb::emulator {

std::string demangled(std::string_view mangled) {
  std::string name(mangled);
  if (!name.starts_with("_Z")) return name;
  const std::unique_ptr<char, void (*)(void*)> text(abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr),
                                                    std::free);
  return text ? text.get() : name;
}

std::string plainName(std::string_view mangled) {
  std::string outside;  // Of all brackets.
  int depth = 0;
  for (const char letter : demangled(mangled)) {
    if (letter == '<' || letter == '(' || letter == '[') ++depth;
    if (depth == 0) outside += letter;
    if (letter == '>' || letter == ')' || letter == ']') --depth;
  }
  if (outside.ends_with(" const")) outside.resize(outside.rfind(' '));
  return outside.substr(outside.find_last_of(": ") + 1);
}

}  // namespace wb::emulator
