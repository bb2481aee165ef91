#include "gpu/emulator/device/execution/printf_format.h"

#include <algorithm>
#include <cstdio>
#include <optional>
#include <utility>

namespace wb::emulator {
namespace {

constexpr size_t kLongestField = 1 * kMiB;

template <typename Value>
std::string printedAs(const std::string& specification, Value value) {
  const int length = std::snprintf(nullptr, 0, specification.c_str(), value);
  std::string text(std::clamp<size_t>(std::max(length, 0), 0, kLongestField), ' ');
  std::snprintf(text.data(), text.size() + 1, specification.c_str(), value);
  return text;
}

class Printer {
 public:
  Printer(const MemoryReader& read, Address arguments) : read_(read), next_(arguments) {}

  Printed print(std::string_view format) {
    for (size_t percent = format.find('%'); percent != std::string_view::npos; percent = format.find('%')) {
      printed_.text += format.substr(0, percent);
      format.remove_prefix(percent);
      const size_t sizes = format.find_first_not_of("-+ #0123456789.*", 1);
      const size_t type = format.find_first_not_of("hlLzjt", sizes);
      if (type == std::string_view::npos) break;
      const std::optional<std::string> field =
          convert(format.substr(0, sizes), format.substr(sizes, type - sizes), format[type]);
      printed_.text += field ? *field : format.substr(0, type + 1);
      format.remove_prefix(type + 1);
    }
    printed_.text += format;
    return std::move(printed_);
  }

 private:
  template <typename Value>
  Value take() {
    Value value{};
    next_ = (next_ + sizeof value - 1) / sizeof value * sizeof value;
    read_(std::exchange(next_, next_ + sizeof value), static_cast<void*>(&value), sizeof value);
    ++printed_.arguments;
    return value;
  }

  std::optional<std::string> convert(std::string_view options, std::string_view size, char type) {
    std::string start;
    for (const char letter : options)
      start += letter == '*' ? std::to_string(take<int>() % 100'000) : std::string(1, letter);
    const auto isOneOf = [type](std::string_view types) { return types.find(type) != std::string_view::npos; };
    if (type == '%') return "%";
    if (type == 'c') return printedAs(start + type, take<int>());
    if (isOneOf("diouxX")) {
      if (size.empty()) return printedAs(start + type, take<int>());
      if (size.front() == 'h') return printedAs(start + (size == "hh" ? "hh" : "h") + type, take<int>());
      return printedAs(start + "ll" + type, take<long long>());
    }
    if (isOneOf("fFeEgGaA")) return printedAs(start + type, take<double>());
    if (type == 'p') return printedAs(start + type, take<void*>());
    if (type != 's') return std::nullopt;
    const auto text = take<Address>();
    return printedAs(start + type, text == 0 ? "(null)" : stringAt(read_, text).c_str());
  }

  const MemoryReader& read_;
  Address next_;
  Printed printed_;
};

}  // namespace

std::string stringAt(const MemoryReader& read, Address address) {
  std::string text;
  for (char letter = 0; text.size() < kLongestField && read(address++, &letter, 1) && letter != 0;) text += letter;
  return text;
}

Printed formatPrintf(const MemoryReader& read, Address format, Address arguments) {
  if (format == 0) return {{}, -1};
  return Printer(read, arguments).print(stringAt(read, format));
}

}  // namespace wb::emulator
