#pragma once

#include <functional>
#include <map>
#include <memory>

#include "gpu/base/monitor.h"
#include "gpu/platform/files.h"

struct sqlite3;
struct sqlite3_stmt;

namespace wb {

/// An SQLite file, opened so that nothing is ever written to it or beside it. Failures are InputErrors.
class Database {
 public:
  /// Profilers' tables gain and lose columns between versions, so they are read by name.
  class Row {
   public:
    explicit Row(sqlite3_stmt* statement) : statement_(statement) {}
    /// `name` must be a literal: columns are remembered by its address.
    std::int64_t number(const char* name, std::int64_t absent = -1);
    std::string_view text(const char* name);

   private:
    int column(const char* name);

    sqlite3_stmt* statement_;
    std::vector<std::pair<const char*, int>> columns_;
  };

  Database(const InputFile& file, const Monitor& monitor);
  bool has(const std::string& table);
  /// Does nothing when there is no such table.
  void forEach(const std::string& table, const std::function<void(Row&)>& visit);
  /// Fetches one entry of the string table, so that the others (the environment among them) are never read.
  const std::string& string(const std::string& table, const std::string& idColumn, std::int64_t id);

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;
  Statement prepare(const std::string& sql);
  bool step(const Statement& statement);

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::map<std::int64_t, std::string> strings_;
  const Monitor& monitor_;
  double expectedRows_;
  size_t rowsRead_ = 0;
};

}  // namespace wb
