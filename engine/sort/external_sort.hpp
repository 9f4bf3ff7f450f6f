#pragma once

#include "assay/engine/sort/sort.hpp"
#include "assay/engine/spill/spool.hpp"

namespace assay {

// `on_one_lane` gives the batches in order. Otherwise their sequence numbers tell the order.
enum class Emission : std::uint8_t { on_one_lane, on_any_lanes };

// External merge sort, for a spool of several slices. Each slice is sorted in memory and spilled as
// a run, and the runs are merged, as many at a time as fit in memory. The first `count` rows go to
// the consumer. The spool is freed as soon as it has been read.
void sort_externally(std::unique_ptr<Spool> rows, std::span<const SortKey> keys,
                     const OutputSchema& schema, std::uint64_t count, Context& context,
                     Stage& stage, Emission emission, const Consumer& consumer);

}  // namespace assay
