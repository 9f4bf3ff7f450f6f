#include "assay/engine/group/partition/lane_store.hpp"

namespace assay::group {

Groups& LaneStore::table() {
  if (!table_) {
    table_ = std::make_unique<Groups>(*grouping_);
    table_->reset(0, grouping_->keys.span);
  }
  return *table_;
}

Groups& LaneStore::hashed_table() {
  if (!table_) table_ = std::make_unique<Groups>(*grouping_, Groups::Kind::hashed);
  return *table_;
}

void LaneStore::add_direct(const Rows& rows, std::uint64_t span_bytes) {
  // Hashing a row costs about as much as clearing and sweeping so many bytes of records.
  constexpr std::size_t bytes_per_row = 256;
  constexpr std::size_t cached_bytes = 1 << 20;
  direct_rows_ += rows.keys.count;
  // A full batch has most likely passed no filter, and many more will follow.
  const bool are_few = span_bytes > cached_bytes && rows.keys.count < batch_rows &&
                       direct_rows_ < span_bytes / bytes_per_row;
  if (are_few) return hashed_table().add(rows);
  if (table_ && table_->kind() == Groups::Kind::hashed) {
    const std::unique_ptr<Groups> hashed = std::move(table_);
    table().merge_all(*hashed);
  }
  table().add(rows);
}

Groups& LaneStore::list() {
  if (!list_) list_ = std::make_unique<Groups>(*grouping_, Groups::Kind::listed);
  return *list_;
}

PartitionedRows& LaneStore::rows() {
  if (!rows_) rows_ = std::make_unique<PartitionedRows>(*grouping_, *partitioner_);
  return *rows_;
}

void LaneStore::set_table_aside() {
  // Sort by partition while the groups are cached, so that a partition is later read in runs.
  PartitionedGroups partitioned(*grouping_, table());
  partitioned.sort(*partitioner_);
  for (std::size_t part = 0; part < partitioner_->parts(); ++part) {
    const GroupList groups = partitioned.of(part);
    for (std::size_t first = 0; first < groups.size(); first += batch_rows)
      list().merge(*table_, groups.subspan(first, std::min(batch_rows, groups.size() - first)));
  }
  table_->reset(0, table_->size());
}

void LaneStore::resize_table(std::size_t groups) {
  auto resized = std::make_unique<Groups>(*grouping_);
  resized->reset(0, groups);
  resized->merge_all(table());
  table_ = std::move(resized);
}

std::size_t LaneStore::group_bytes() const {
  return (table_ ? table_->bytes() : 0) + (list_ ? list_->bytes() : 0);
}

}  // namespace assay::group
