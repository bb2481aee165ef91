#include "gpu/formats/import/database.h"

#include <sqlite3.h>

#include <algorithm>
#include <cstring>

#include "gpu/base/text.h"

namespace wb {
namespace {

std::string uriOf(const std::string& path) {
  std::string uri = "file:";
  for (const unsigned char byte : path) uri += fmt::format("%{:02X}", byte);
  return uri + "?immutable=1";
}

/// The header gives the page size at byte 16 and the number of pages at byte 28, big-endian.
bool isCutShort(const InputFile& file) {
  const std::string header = file.head(100);
  const auto number = [&](size_t at, size_t bytes) {
    std::uint64_t value = 0;
    for (const unsigned char byte : header.substr(at, bytes)) value = value << 8U | byte;
    return value;
  };
  return header.size() < 100 || (number(16, 2) == 1 ? 65536 : number(16, 2)) * number(28, 4) > file.size();
}

}  // namespace

int Database::Row::column(const char* name) {
  for (const auto& [known, index] : columns_) {
    if (known == name) return index >= 0 && sqlite3_column_type(statement_, index) != SQLITE_NULL ? index : -1;
  }
  int index = sqlite3_column_count(statement_) - 1;
  while (index >= 0 && std::strcmp(sqlite3_column_name(statement_, index), name) != 0) --index;
  columns_.emplace_back(name, index);
  return column(name);
}

std::int64_t Database::Row::number(const char* name, std::int64_t absent) {
  const int index = column(name);
  return index < 0 ? absent : sqlite3_column_int64(statement_, index);
}

std::string_view Database::Row::text(const char* name) {
  const int index = column(name);
  if (index < 0) return {};
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, index));
  return {bytes, static_cast<size_t>(sqlite3_column_bytes(statement_, index))};
}

// A row takes about 60 bytes, which is near enough for a progress bar.
Database::Database(const InputFile& file, const Monitor& monitor)
    : connection_(nullptr, sqlite3_close), monitor_(monitor), expectedRows_(static_cast<double>(file.size()) / 60) {
  if (isCutShort(file)) throw InputError(say("The database is cut short"));
  sqlite3* opened = nullptr;
  sqlite3_open_v2(uriOf(file.path()).c_str(), &opened, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX,
                  nullptr);
  connection_.reset(opened);
  step(prepare("PRAGMA trusted_schema = OFF"));
}

Database::Statement Database::prepare(const std::string& sql) {
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &statement, nullptr) != SQLITE_OK) {
    throw InputError(say("The database is damaged ({})", sqlite3_errmsg(connection_.get())));
  }
  return {statement, sqlite3_finalize};
}

bool Database::step(const Statement& statement) {
  const int status = sqlite3_step(statement.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE)
    throw InputError(say("The database is damaged ({})", sqlite3_errmsg(connection_.get())));
  return status == SQLITE_ROW;
}

// Views are left out: one could run for ever.
bool Database::has(const std::string& table) {
  return step(prepare("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = '" + table + "'"));
}

void Database::forEach(const std::string& table, const std::function<void(Row&)>& visit) {
  if (!has(table)) return;
  const Statement statement = prepare("SELECT * FROM " + table);
  Row row(statement.get());
  while (step(statement)) {
    if (++rowsRead_ % 16384 == 0) monitor_.advance(std::min(1.0, static_cast<double>(rowsRead_) / expectedRows_));
    visit(row);
  }
}

const std::string& Database::string(const std::string& table, const std::string& idColumn, std::int64_t id) {
  const auto [entry, added] = strings_.try_emplace(id);
  if (added) {
    const Statement statement = prepare(fmt::format("SELECT value FROM {} WHERE {} = {}", table, idColumn, id));
    if (step(statement)) entry->second = Row(statement.get()).text("value");
  }
  return entry->second;
}

}  // namespace wb
