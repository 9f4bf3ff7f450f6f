#include "assay/engine/pipeline/survivors.hpp"

#include "assay/engine/column/gather.hpp"

namespace assay {
namespace {

// The column's zone, if its narrow values are the cheaper to read. Codes are cheaper still.
const Zone* narrow_zone(const Candidates& from, std::size_t column) {
  const Zone* const zone = from.zone(column);
  const bool suits = zone != nullptr && from.reads_narrow && zone->holds_values() &&
                     from.batch.columns[column].codes == nullptr;
  return suits ? zone : nullptr;
}

// The next zone's values follow this one's, and most likely have its width.
void prefetch_next(const Zone& zone) {
  const std::size_t bytes = zone.width * batch_rows;
  const auto next = reinterpret_cast<std::uintptr_t>(zone.narrow) + bytes;
  for (std::size_t offset = 0; offset < bytes; offset += cache_line)
    __builtin_prefetch(std::bit_cast<const void*>(next + offset), 0, 2);
}

template <class T>
void fill_holes(T* values, std::span<const std::uint32_t> holes, const std::uint32_t* fillers) {
  for (const std::uint32_t hole : holes) values[hole] = values[*fillers++];
}

}  // namespace

Survivors::Survivors(std::span<const std::size_t> columns, const OutputSchema& source,
                     Memory& memory)
    : vectors_(columns.size()), texts_(memory) {
  const auto rows = static_cast<std::size_t>(std::min<Word>(source.most_rows, batch_rows));
  for (const std::size_t column : columns)
    outputs_.push_back({column, Column(source.columns[column].type, rows, memory)});
}

void Survivors::add(const Candidates& from, Selection rows) {
  const std::span<const std::uint32_t> listed(rows.rows, rows.count);
  for (auto& [column, buffer, has_nulls] : outputs_) {
    Vector vector = from.batch.columns[column];
    if (const Zone* const zone = narrow_zone(from, column)) {
      widen_some(*zone, listed, vector.type, &buffer.data[held_ * vector.type.width()]);
      vector.data = nullptr;
      if (rows.count * cache_line >= zone->width * batch_rows) prefetch_next(*zone);
    }
    if (vector.codes != nullptr) buffer.codes.resize(batch_rows);
    if (vector.valid != nullptr && !std::exchange(has_nulls, true))
      buffer.valid.assign(batch_rows, 1);
    gather_onto(vector, listed, buffer, held_);
  }
  if (held_ == 0) sequence_ = from.batch.sequence;
  held_ += rows.count;
}

void Survivors::keep_texts(std::size_t rows) {
  if (rows == held_) texts_.clear();
  for (Output& output : outputs_) {
    if (!output.buffer.type.is_text()) continue;
    for (TextView& text : std::span(output.buffer.values<TextView>() + held_ - rows, rows))
      text = texts_.keep(text);
  }
}

Batch Survivors::take() {
  for (std::size_t i = 0; i < outputs_.size(); ++i) {
    vectors_[i] = outputs_[i].buffer.vector();
    if (!std::exchange(outputs_[i].has_nulls, false)) vectors_[i].valid = nullptr;
  }
  return {std::exchange(held_, 0), vectors_, sequence_};
}

Batch Survivors::take_whole(const Candidates& from) {
  // Widening takes a pass, which saving fewer bytes a row than this does not pay for.
  constexpr std::size_t least_saving = 3;
  for (std::size_t i = 0; i < outputs_.size(); ++i) {
    auto& [column, buffer, has_nulls] = outputs_[i];
    vectors_[i] = from.batch.columns[column];
    const Zone* const zone = narrow_zone(from, column);
    if (zone == nullptr || zone->width + least_saving > buffer.type.width()) continue;
    widen_all(*zone, from.batch.rows, buffer.type, buffer.data.data());
    prefetch_next(*zone);
    vectors_[i].data = buffer.data.data();
  }
  return {from.batch.rows, vectors_, from.batch.sequence};
}

Batch Survivors::lend_whole(const Candidates& from) {
  zones_.resize(outputs_.size());
  for (std::size_t i = 0; i < outputs_.size(); ++i) {
    vectors_[i] = from.batch.columns[outputs_[i].column];
    zones_[i] = narrow_zone(from, outputs_[i].column);
  }
  return {from.batch.rows, vectors_, from.batch.sequence, zones_};
}

Batch Survivors::take_most(const Candidates& from, Selection rows, const SetTester& tester) {
  std::array<std::uint8_t, batch_rows> is_hole;
  is_hole.fill(1);
#pragma GCC unroll 8
  for (std::size_t i = 0; i < rows.count; ++i) is_hole[rows.rows[i]] = 0;
  SelectedRows found;
  const std::span holes(found.data(), tester.flagged(is_hole.data(), {rows.count}, found).count);
  const std::uint32_t* const fillers = rows.rows + rows.count - holes.size();

  const std::size_t all = take_whole(from).rows;
  for (std::size_t i = 0; i < outputs_.size(); ++i) {
    Vector& vector = vectors_[i];
    Column& buffer = outputs_[i].buffer;
    const auto compacted = [&]<class T>(const T* values, T* own) {
      if (values != own) std::copy_n(values, all, own);
      fill_holes(own, holes, fillers);
      return own;
    };
    visit_storage(vector.type, [&]<class T>(T) {
      vector.data = compacted(vector.values<T>(), buffer.values<T>());
    });
    if (vector.valid != nullptr) {
      buffer.valid.resize(batch_rows);
      vector.valid = compacted(vector.valid, buffer.valid.data());
    }
    if (vector.codes != nullptr) {
      buffer.codes.resize(batch_rows);
      vector.codes = compacted(vector.codes, buffer.codes.data());
    }
  }
  return {rows.count, vectors_, from.batch.sequence};
}

}  // namespace assay
