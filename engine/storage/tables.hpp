#pragma once

#include <map>

#include "assay/engine/storage/stored_table.hpp"

namespace assay {

// A session's tables: those it was given by name, and the files that queries have named.
class Tables {
 public:
  Tables(Loader& loader, ReadOptions options) : loader_(loader), options_(std::move(options)) {}

  // Replaces any earlier table of that name.
  void add(std::unique_ptr<StoredTable> table);

  void clear() {
    named_.clear();
    files_.clear();
  }

  // Throws an Error if no table was added under that name.
  StoredTable& named(const std::string& name);

  // Opens a file the first time that it is named. Throws an Error.
  StoredTable& find(const sql::Relation& relation);

  // Frees the columns that can be read again.
  void unload();

  // Calls `visit` with every table, restrictions included.
  void each(const std::function<void(StoredTable&)>& visit);

 private:
  using Index = std::map<std::string, std::unique_ptr<StoredTable>>;

  StoredTable& file(const std::string& path);

  Loader& loader_;
  ReadOptions options_;
  Index named_;  // in lower case
  Index files_;
};

}  // namespace assay
