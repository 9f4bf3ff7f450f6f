#include "assay/bench/lab/engine_options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "assay/engine/column/value_text.hpp"
#include "assay/engine/pool/size.hpp"
#include "assay/engine/sql/type_name.hpp"
#include "assay/kernels/support/error.hpp"

namespace assay::lab {
namespace {

Error wrong(std::string_view option, std::string_view value, std::string_view why) {
  return Error(fmt::format("{} {}: {}", option, value, why), Error::Kind::usage);
}

bool splits(std::string_view text, std::size_t at) {
  return at != std::string_view::npos && at != 0 && at + 1 != text.size();
}

struct CsvOption {
  explicit CsvOption(const std::string& text) {
    const std::size_t equals = text.find('=');
    name = text.substr(0, equals);
    if (equals != std::string::npos) value = text.substr(equals + 1);
    if (const std::size_t colon = name.rfind(':'); colon != std::string::npos) {
      table = name.substr(0, colon);
      name.erase(0, colon + 1);
    }
  }

  std::optional<std::string> table;  // without one, it is for every file
  std::string name;
  std::string value;
};

// A table's own options override those for every file.
ReadOptions read_options(const EngineOptions& typed, std::string_view table = {}) {
  ReadOptions options;
  std::vector<CsvOption> csv(typed.csv.begin(), typed.csv.end());
  std::ranges::stable_partition(csv, [](const CsvOption& option) { return !option.table; });
  for (const CsvOption& option : csv) {
    if (!option.table || same_ignoring_case(*option.table, table))
      options.csv.set(option.name, option.value);
  }
  for (const std::string& text : typed.types) {
    const std::size_t equals = text.rfind('=');  // a column's name may have one too
    if (!splits(text, equals)) throw wrong("--type", text, "write COLUMN=TYPE, as in zip=TEXT.");
    try {
      options.types.push_back({text.substr(0, equals), parse_type(text.substr(equals + 1))});
    } catch (const Error& error) {
      throw wrong("--type", text, error.what());
    }
  }
  return options;
}

}  // namespace

SessionOptions EngineOptions::session() const {
  return {.threads = threads,
          .memory_limit = memory_limit.empty() ? Shelves::unlimited : parse_size(memory_limit),
          .dictionaries = dictionary == "auto",
          .read = read_options(*this),
          .temp_dir = temp_dir};
}

Choices EngineOptions::choices() const {
  Choices chosen(builtin_catalogue());
  for (const std::string& use : uses) chosen.use(use);
  return chosen;
}

void EngineOptions::add_tables(Session& to) const {
  std::vector<std::string> names;
  for (const std::string& text : tables) {
    const std::size_t equals = text.find('=');
    if (!splits(text, equals)) throw wrong("--table", text, "write NAME=FILE, as in t=data.csv.");
    const std::string name = text.substr(0, equals);
    for (const std::string& earlier : names) {
      if (same_ignoring_case(earlier, name)) throw wrong("--table", text, "that name is taken.");
    }
    names.push_back(name);
    to.add_file(name, text.substr(equals + 1), read_options(*this, name));
  }
  for (const std::string& text : csv) {
    const std::optional<std::string> table = CsvOption(text).table;
    const auto is_it = [&](const std::string& name) { return same_ignoring_case(name, *table); };
    if (table && std::ranges::none_of(names, is_it))
      throw wrong("--table-option", text, "no --table has that name.");
  }
}

}  // namespace assay::lab
