#pragma once

#include "assay/engine/io/csv/layout.hpp"
#include "assay/engine/io/csv/pieces.hpp"

namespace assay::csv {

// One CSV file, converted to UTF-8. `layout` points into this object, so it cannot be moved.
class File {
 public:
  File(Input opened, Hints hints);
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  // Splits the file into pieces. This scans all of it, so it may still change the guessed encoding.
  std::vector<Piece> cut(Scheduler& scheduler);

  // For a reader that has counted the rows of bare delimiters itself, without `cut`.
  void set_empty_rows(std::size_t count) { empty_rows_ = count; }

  // What was guessed about it, as parts of a sentence.
  [[nodiscard]] std::vector<std::string> guessed() const;

  Input input;
  Layout layout;
  std::vector<std::size_t> places;  // of the table's columns in this file's rows

 private:
  void decode(const std::string& encoding);
  bool falls_back(std::string_view text);

  Hints hints_;
  std::string guessed_encoding_;
  std::size_t empty_rows_ = 0;
};

}  // namespace assay::csv
