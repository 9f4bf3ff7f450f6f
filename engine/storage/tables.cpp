#include "assay/engine/storage/tables.hpp"

#include <fmt/format.h>

#include "assay/engine/sql/lexer.hpp"

namespace assay {

void Tables::add(std::unique_ptr<StoredTable> table) {
  std::string key = sql::lower_case(table->name());
  named_.insert_or_assign(std::move(key), std::move(table));
}

StoredTable& Tables::find(const sql::Relation& relation) {
  const std::string& name = relation.name.text;
  if (relation.kind == sql::Relation::Kind::file) return file(name);
  if (const auto found = named_.find(sql::lower_case(name)); found != named_.end()) {
    return *found->second;
  }
  if (name.find_first_of("./") != std::string::npos) return file(name);  // FROM "weather.csv"

  std::vector<std::string> names;
  for (const auto& entry : named_) names.push_back(entry.second->name());
  std::string hint = did_you_mean(name, names);
  if (hint.empty()) hint = " A file is read as FROM 'dir/file.csv'.";
  throw Error(fmt::format("there is no table \"{}\".{}", name, hint));
}

void Tables::unload() {
  for (const Index* index : {&named_, &files_}) {
    for (const auto& entry : *index) entry.second->unload();
  }
}

void Tables::each(const std::function<void(StoredTable&)>& visit) {
  for (const Index* index : {&named_, &files_}) {
    for (const auto& entry : *index) entry.second->each(visit);
  }
}

StoredTable& Tables::file(const std::string& path) {
  if (const auto found = files_.find(path); found != files_.end()) return *found->second;
  const Loading loading(loader_);
  auto table = std::make_unique<StoredTable>(loader_, path, open_source(path, options_));
  return *files_.emplace(path, std::move(table)).first->second;
}

}  // namespace assay
