#ifdef ASSAY_WITH_PARQUET

#include "assay/engine/io/parquet/chunk_dictionary.hpp"

#include "assay/engine/io/parquet/values.hpp"

namespace assay {

void ChunkDictionary::open(const parquet::DictionaryPage& page, bool is_snappy) {
  require(page.encoding() == parquet::Encoding::PLAIN ||
              page.encoding() == parquet::Encoding::PLAIN_DICTIONARY,
          "a dictionary has an unknown encoding");
  require(size_ == 0, "it has two dictionaries");
  bytes_.open({page.data(), static_cast<std::size_t>(page.size())}, is_snappy,
              plain_.takes_words());
  bytes_.keep();
  size_ = static_cast<std::size_t>(page.num_values());
  require(plain_.has_room_for(size_), "a dictionary ends too soon");
  if (!plain_.only_copies()) entries_.data.resize(size_ * entries_.type.width());
  if (codes_ != nullptr) entries_.codes.resize(size_);
}

Vector ChunkDictionary::first(Word count) {
  require(count <= size_, "a value is not in its dictionary");
  if (plain_.only_copies())
    return {entries_.type,
            bytes_.first(static_cast<std::size_t>(count) * entries_.type.width()).data()};
  while (decoded_ < count) {
    const std::size_t some = std::min(batch_rows, size_ - decoded_);
    void* const values = &entries_.data[decoded_ * entries_.type.width()];
    plain_.read(some, {some}, values);
    if (!entries_.codes.empty() &&
        !codes_->find({entries_.type, values}, {some}, &entries_.codes[decoded_]))
      entries_.codes.clear();
    decoded_ += some;
  }
  return entries_.vector();
}

}  // namespace assay

#endif
