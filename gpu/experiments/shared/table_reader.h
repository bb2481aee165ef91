#pragma once

#include <algorithm>
#include <limits>

#include "gpu/experiments/shared/records.h"
#include "gpu/model/experiment_result.h"

namespace wb {

/// Reads what reportRecord() wrote: at least `atLeast` rows, or it throws InputError.
template <typename Record>
std::vector<Record> recordsOf(const ExperimentResult& result, const std::string& table, size_t atLeast = 1) {
  struct Column {
    const std::vector<double>* values;
    size_t first;
  };
  // Version 0.2 kept some tables as one series, row after row.
  const bool interleaved = result.series.contains(table);
  std::vector<Column> columns;
  Record().eachField([&](const char* field, auto /*value*/) {
    columns.push_back({&result.values(interleaved ? table : columnOf(table, field)), interleaved ? columns.size() : 0});
  });
  const size_t step = interleaved ? columns.size() : 1;
  std::vector<Record> records(columns.front().values->size() / step);
  const auto isShort = [&](const Column& column) { return column.values->size() < records.size() * step; };
  if (records.size() < atLeast || std::ranges::any_of(columns, isShort)) failForLackOf(table);

  for (size_t row = 0; row < records.size(); ++row) {
    auto column = columns.begin();
    records[row].eachField([&]<typename Field>(const char* /*name*/, Field& field) {
      // A file may hold any number. Doubles hold whole numbers exactly up to 2^53.
      constexpr double most = std::min(0x1p53, static_cast<double>(std::numeric_limits<Field>::max()));
      const double value = (*column->values)[column->first + row * step];
      field = static_cast<Field>(std::clamp(value, std::is_signed_v<Field> ? -most : 0, most));
      ++column;
    });
  }
  return records;
}

/// One field of every record, to plot.
template <typename Record, typename Field>
std::vector<double> fieldOf(const std::vector<Record>& records, Field Record::* field) {
  std::vector<double> values(records.size());
  std::ranges::transform(records, values.begin(), [&](const Record& row) { return static_cast<double>(row.*field); });
  return values;
}

}  // namespace wb
