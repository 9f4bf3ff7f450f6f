#pragma once

#include <string>
#include <vector>

#include "assay/engine/api/session.hpp"

namespace assay::lab {

// The options of every command that runs queries, as they were typed. The functions throw a `usage`
// Error for one that is malformed.
struct EngineOptions {
  std::vector<std::string> tables;  // NAME=FILE
  std::vector<std::string> types;   // COLUMN=TYPE
  std::vector<std::string> uses;    // FAMILY=VARIANT[:PARAM=VALUE,...]
  unsigned threads = 0;
  std::string dictionary = "auto";
  std::string memory_limit;
  std::string temp_dir;
  std::vector<std::string> csv;  // [TABLE:]NAME=VALUE, for the option --NAME VALUE

  [[nodiscard]] SessionOptions session() const;
  [[nodiscard]] Choices choices() const;
  void add_tables(Session& to) const;
};

}  // namespace assay::lab
