#pragma once

#include <sqlite3.h>

#include "tests/support/support.h"

namespace wb::test {

inline std::string fixture(const std::string& name) { return readFile(sourcePath("tests/fixtures/" + name), kMiB); }

/// Runs SQL into a new database at `path`, and returns the path.
inline std::string databaseOf(const std::string& sql, const std::string& path) {
  sqlite3* database = nullptr;
  sqlite3_open(path.c_str(), &database);
  sqlite3_exec(database, ("PRAGMA page_size = 512; PRAGMA synchronous = OFF;" + sql).c_str(), nullptr, nullptr,
               nullptr);
  sqlite3_close(database);
  return path;
}

}  // namespace wb::test
