// What footers say of a table's columns. Any of it may be false, and damage makes them say nothing.
#pragma once

#include "assay/engine/io/parquet/row_groups.hpp"

namespace assay {

// The range of the values in some row groups, and whether any is NULL.
Statistics stated_statistics(std::span<const RowGroup> groups, std::size_t column, Type type);

struct StatedSizes {
  std::uint64_t bytes = 0;             // of the chunk, decompressed
  std::uint64_t page_bytes = 0;        // of its dictionary and one page, roughly
  std::uint64_t dictionary_bytes = 0;  // as it is stored
  bool has_only_indices = false;
};

StatedSizes stated_sizes(const RowGroup& group, std::size_t column);

}  // namespace assay
