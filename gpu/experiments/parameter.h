#pragma once

#include <string>
#include <vector>

#include "gpu/base/units.h"

namespace wb {

/// One control of an experiment. Widgets, command-line options, sweeps and recordings are generated from it.
struct Parameter {
  enum class Kind : std::uint8_t { Choice, Number, Expression };
  struct Position {
    std::string value;
    const char* label = nullptr;  ///< English; null where the value speaks for itself.
  };
  struct Range {
    std::int64_t minimum = 0;
    std::int64_t maximum = 0;
  };

  /// The first option is the default.
  static Parameter choice(std::string name, const char* label, std::vector<Position> options);
  /// `step` is the worth of 1 in `unit`: 1e6 for a time in milliseconds.
  static Parameter number(std::string name, const char* label, std::int64_t initial,
                          std::initializer_list<std::int64_t> recorded, Range range, Unit unit = Unit::Count,
                          double step = 1);
  static Parameter expression(std::string name, const char* label, std::vector<Position> examples);

  /// The canonical spelling of a value. Throws InputError, saying what is allowed.
  [[nodiscard]] std::string normalised(const std::string& value) const;
  /// A value as people read it: "5 ms", "pinned".
  [[nodiscard]] std::string display(const std::string& value) const;
  [[nodiscard]] std::vector<std::string> values() const;

  Kind kind = Kind::Choice;
  std::string name;
  const char* label = "";
  std::string initial;
  std::vector<Position> positions;
  Range range{};
  Unit unit = Unit::Count;
  double step = 1;
  bool recordEveryPosition = true;  ///< False records the default alone.
};

/// Splits NAME=VALUE. Throws InputError.
std::pair<std::string, std::string> splitSetting(std::string_view assignment);

}  // namespace wb
