// The merge of an external sort. Of equal rows the earlier run's comes first, so the sort is
// stable.
#pragma once

#include "assay/engine/operator/collector.hpp"
#include "assay/engine/sort/row_order.hpp"
#include "assay/engine/spill/batch_file.hpp"

namespace assay {

// The blocks of a sorted run, in order.
using SortedRun = Array<SpillFile::Place>;

struct Merge {
  const SpillFile& file;
  std::span<const SortedRun> runs;
  const RowOrder& order;
  const OutputSchema& schema;
  Context& context;
};

// Emits the first `count` rows on one lane, in batches that are numbered from zero.
void merge_first(const Merge& merge, std::uint64_t count, const Consumer& consumer);

// Cuts the order into ranges, and merges each on a lane. A range needs a block of every run in
// memory.
void merge_in_ranges(const Merge& merge, std::size_t ranges, const Consumer& consumer);

}  // namespace assay
