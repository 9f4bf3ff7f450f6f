// The little of a column that is read before a query is planned. Damage is left for the scan to
// report, if it comes to it.
#pragma once

#include "assay/engine/io/parquet/row_groups.hpp"
#include "assay/engine/io/single_pass.hpp"

namespace assay {

// As in SinglePassSource: the first rows of a few row groups.
SinglePassSource::Sample sample_row_groups(const ParquetTable& table, std::size_t column,
                                           bool if_cheap, Memory& memory);

// As in SinglePassSource: the union of a text column's dictionary pages.
std::shared_ptr<const Dictionary> merge_dictionaries(const ParquetTable& table, std::size_t column,
                                                     Memory& memory);

}  // namespace assay
