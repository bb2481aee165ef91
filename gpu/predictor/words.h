#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gpu/base/units.h"

namespace wb {

/// The words of one scenario line, in lower case and plain characters, read from left to right. Mistakes are
/// InputErrors at the word.
class Words {
 public:
  Words(std::string_view line, int number);

  [[nodiscard]] bool done() const { return next_ == words_.size(); }
  [[nodiscard]] int line() const { return line_; }
  /// `what` describes the word that must follow.
  const std::string& take(const char* what);
  bool accept(std::string_view word);
  /// Whether the word so many after the next one starts as a number does.
  [[nodiscard]] bool numberAt(size_t ahead) const;
  /// The word taken last, in its own letter case.
  [[nodiscard]] std::string_view lastAsTyped() const;
  std::uint8_t percentage();
  Nanoseconds duration(Nanoseconds limit);
  std::uint64_t size();
  std::uint64_t count();
  void expectEnd();
  /// Blames the word taken last.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  struct Word {
    std::string text;
    int column;
  };
  std::string_view takeNumber(const char* what);
  /// In the base unit. `units` are names in kWrittenUnits.
  double quantity(const char* what, std::initializer_list<std::string_view> units);

  std::string plain_;
  std::vector<Word> words_;
  size_t next_ = 0;
  int line_;
};

}  // namespace wb
