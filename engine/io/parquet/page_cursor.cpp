#ifdef ASSAY_WITH_PARQUET

#include "assay/engine/io/parquet/page_cursor.hpp"

#include <numeric>

#include "assay/engine/io/parquet/values.hpp"

namespace assay {
namespace {

using Encoding = parquet::Encoding;
using Bytes = std::span<const std::uint8_t>;

Bytes bytes_of(const parquet::Page& page) {
  return {page.data(), static_cast<std::size_t>(page.size())};
}

Bytes take_bytes(Bytes& bytes, std::int64_t count) {
  require(count >= 0 && count <= std::ssize(bytes), "a page ends too soon");
  const auto size = static_cast<std::size_t>(count);
  return std::exchange(bytes, bytes.subspan(size)).first(size);
}

}  // namespace

PageCursor::PageCursor(const Chunk& chunk, Type type, decode::Kernel kernel, const TextCodes* codes,
                       Memory& memory)
    : chunk_(chunk),
      kernel_(kernel),
      codes_(codes),
      pages_(chunk.open_pages()),
      plain_(chunk.descriptor(), type),
      earlier_texts_(memory),
      entries_(type, 0, memory),
      entry_bytes_(memory) {
  pages_->set_data_page_filter([this](const parquet::DataPageStats& page) {
    const std::size_t end = page_end_ + static_cast<std::size_t>(page.num_values);
    if (end <= wanted_row_) page_end_ = end;
    return end <= wanted_row_;
  });
}

std::optional<Vector> PageCursor::read(Morsel batch, predicate::Selection rows, Column& to) {
  if (!plain_.takes_type()) return std::nullopt;
  earlier_texts_.clear();
  Vector vector = to.vector();
  bool has_nulls = false;
  for (std::size_t done = 0; done < batch.size();) {
    if (!seek(batch.begin + done)) return std::nullopt;
    const std::size_t count = std::min(batch.size() - done, page_end_ - row_);
    std::uint8_t* const valid = &to.valid[done];
    const std::size_t present = read_levels(count, valid);
    const bool is_whole = present == batch.size();
    if (!read_values(present, is_whole ? rows : predicate::Selection{present}, to, done))
      vector.codes = nullptr;
    if (present != count) {
      has_nulls = true;
      visit_storage(to.type,
                    [&]<class T>(T) { spread(to.values<T>() + done, present, valid, count); });
      if (vector.codes != nullptr) spread(&to.codes[done], present, valid, count);
    }
    if (to.type.is_text() && !indices_ && done + count < batch.size()) {
      for (TextView& text : std::span(to.values<TextView>() + done, count))
        text = earlier_texts_.keep(text);
    }
    row_ += count;
    done += count;
  }
  if (!has_nulls) vector.valid = nullptr;
  return vector;
}

std::span<const TextView> PageCursor::read_text_dictionary() {
  page_ = pages_->NextPage();
  if (page_ && page_->type() == parquet::PageType::DICTIONARY_PAGE)
    open_dictionary(static_cast<const parquet::DictionaryPage&>(*page_));
  return {entries_.values<TextView>(), entry_count_};
}

void PageCursor::finish() {
  wanted_row_ = page_end_;
  require(row_ == page_end_ && !pages_->NextPage(), "it has more values than rows");
}

bool PageCursor::seek(std::size_t row) {
  if (row >= page_end_ && !next_page(row)) return false;
  std::size_t present = 0;
  while (row_ < row) {
    std::array<std::uint8_t, batch_rows> valid;
    const std::size_t count = std::min(batch_rows, row - row_);
    present += read_levels(count, valid.data());
    row_ += count;
  }
  if (indices_) {
    indices_->skip(present);
  } else {
    plain_.skip(present);
  }
  return true;
}

bool PageCursor::next_page(std::size_t wanted_row) {
  constexpr std::size_t most_unreleased_bytes = std::size_t{512} << 10;
  wanted_row_ = wanted_row;
  for (;;) {
    page_ = pages_->NextPage();
    require(page_ != nullptr, "it has fewer values than rows");
    unreleased_bytes_ += bytes_of(*page_).size();
    if (unreleased_bytes_ >= most_unreleased_bytes) {
      chunk_.leave();
      unreleased_bytes_ = 0;
    }
    if (page_->type() != parquet::PageType::DICTIONARY_PAGE)
      return open_page(static_cast<const parquet::DataPage&>(*page_));
    require(page_end_ == 0 && entry_count_ == 0, "a dictionary is out of place");
    open_dictionary(static_cast<const parquet::DictionaryPage&>(*page_));
  }
}

bool PageCursor::open_page(const parquet::DataPage& page) {
  row_ = page_end_;
  page_end_ += static_cast<std::size_t>(page.num_values());
  Bytes bytes = bytes_of(page);
  if (page.type() == parquet::PageType::DATA_PAGE_V2) {
    const auto& sized = static_cast<const parquet::DataPageV2&>(page);
    take_bytes(bytes, sized.repetition_levels_byte_length());
    levels_ = {kernel_, take_bytes(bytes, sized.definition_levels_byte_length()), 1};
  } else if (chunk_.column.nullable) {
    if (static_cast<const parquet::DataPageV1&>(page).definition_level_encoding() != Encoding::RLE)
      return false;
    const auto size = load_unaligned<std::int32_t>(take_bytes(bytes, sizeof(std::int32_t)).data());
    levels_ = {kernel_, take_bytes(bytes, size), 1};
  }

  indices_.reset();
  plain_.open(bytes);
  if (page.encoding() != Encoding::RLE_DICTIONARY && page.encoding() != Encoding::PLAIN_DICTIONARY)
    return page.encoding() == Encoding::PLAIN;
  const unsigned bits = bytes.empty() ? 0 : take_bytes(bytes, 1).front();  // empty if all are NULL
  indices_.emplace(kernel_, bytes, bits);
  return true;
}

void PageCursor::open_dictionary(const parquet::DictionaryPage& page) {
  require(page.encoding() == Encoding::PLAIN || page.encoding() == Encoding::PLAIN_DICTIONARY,
          "a dictionary has an unknown encoding");
  const auto count = static_cast<std::size_t>(page.num_values());
  const Type type = entries_.type;
  Bytes bytes = bytes_of(page);
  if (type.is_text()) {
    // The next page will take this one's buffer.
    entry_bytes_.resize(bytes.size());
    std::ranges::copy(bytes, entry_bytes_.begin());
    bytes = {entry_bytes_.data(), bytes.size()};
  }
  plain_.open(bytes);
  require(plain_.has_room_for(count), "a dictionary ends too soon");
  entries_.data.resize(count * type.width());
  for (std::size_t first = 0; first < count; first += batch_rows) {
    const std::size_t some = std::min(batch_rows, count - first);
    plain_.read(some, {some}, &entries_.data[first * type.width()]);
  }
  entry_count_ = count;
  if (codes_ == nullptr) return;
  entries_.codes.resize(count);
  if (!codes_->find(entries_.vector(), {count}, entries_.codes.data())) entries_.codes.clear();
}

// Returns how many of the rows are not NULL.
std::size_t PageCursor::read_levels(std::size_t count, std::uint8_t* valid) {
  const std::optional<std::uint32_t> level =
      chunk_.column.nullable ? levels_.take_repeats(count) : 1;
  if (level) {
    std::fill_n(valid, count, *level == 1 ? 1 : 0);
    return *level == 1 ? count : 0;
  }
  Numbers levels;
  levels_.read(count, levels.data());
  std::transform(levels.data(), levels.data() + count, valid, [](auto is) { return is == 1; });
  return std::accumulate(valid, valid + count, 0U);
}

// Returns whether it has also written their codes.
bool PageCursor::read_values(std::size_t count, predicate::Selection rows, Column& to,
                             std::size_t first) {
  void* const values = &to.data[first * to.type.width()];
  if (!indices_) {
    plain_.read(count, rows, values);
    return codes_ != nullptr && codes_->find({to.type, values}, rows, &to.codes[first]);
  }
  Numbers indices;
  indices_->read(count, indices.data());
  look_up(entries_.vector(), entry_count_, indices.data(), rows, values);
  if (entries_.codes.empty()) return count == 0;
  look_up({{TypeId::uint32}, entries_.codes.data()}, entry_count_, indices.data(), rows,
          &to.codes[first]);
  return true;
}

}  // namespace assay

#endif
