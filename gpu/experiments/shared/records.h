#pragma once

#include <string>

// A record is a struct that an experiment's run.cu reports and its spec.cpp reads. It names its fields once, in
// eachField(); a result keeps a table of records as one series per field. Exported programs contain this header, so
// it needs only the standard library.
namespace wb {

/// An experiment's main table needs no name.
inline std::string columnOf(const std::string& table, const char* field) {
  return table.empty() ? field : table + "." + field;
}

/// Appends a row to a table. recordsOf() reads it.
template <typename AnyLab, typename Record>
void reportRecord(AnyLab& lab, const std::string& table, Record record) {
  record.eachField(
      [&](const char* field, auto value) { lab.report(columnOf(table, field), static_cast<double>(value)); });
}

}  // namespace wb
