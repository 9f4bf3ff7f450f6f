#include "assay/engine/storage/tables.hpp"

#include <fmt/format.h>

#include "assay/engine/platform/pages.hpp"
#include "assay/engine/sql/lexer.hpp"

namespace assay {

void Tables::add(std::unique_ptr<StoredTable> table) {
  std::string key = sql::lower_case(table->name());
  named_.insert_or_assign(std::move(key), std::move(table));
}

StoredTable& Tables::named(const std::string& name) {
  if (const auto found = named_.find(sql::lower_case(name)); found != named_.end()) {
    return *found->second;
  }
  std::vector<std::string> names;
  for (const auto& entry : named_) names.push_back(entry.second->name());
  std::string hint = did_you_mean(name, names);
  if (hint.empty()) {
    hint = platform::has_disk ? " A file is read as FROM 'dir/file.csv'."
                              : " Add its file, and then query it by the table's name.";
  }
  throw Error(fmt::format("there is no table \"{}\".{}", name, hint));
}

StoredTable& Tables::find(const sql::Relation& relation) {
  const std::string& name = relation.name.text;
  const bool looks_like_a_path = name.find_first_of("./") != std::string::npos;  // "weather.csv"
  const bool is_file = relation.kind == sql::Relation::Kind::file ||
                       (looks_like_a_path && !named_.contains(sql::lower_case(name)));
  return is_file && platform::has_disk ? file(name) : named(name);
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
