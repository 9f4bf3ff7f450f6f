#pragma once

#include <parquet/column_page.h>

#include "assay/engine/io/parquet/plain_decoder.hpp"
#include "assay/engine/io/parquet/text_codes.hpp"

namespace assay {

// A chunk's dictionary page. Writers list values as they meet them, so it is decoded only as far as
// the indices have reached. Damage throws a std::runtime_error.
class ChunkDictionary {
 public:
  // `codes` may be null.
  ChunkDictionary(const parquet::ColumnDescriptor& chunk, Type type, const TextCodes* codes,
                  Memory& memory)
      : codes_(codes), bytes_(memory), plain_(chunk, type, bytes_), entries_(type, 0, memory) {}

  void open(const parquet::DictionaryPage& page, bool is_snappy);

  [[nodiscard]] std::size_t size() const { return size_; }

  // At least the first `count` entries, with codes if all of them have one.
  Vector first(Word count);

 private:
  const TextCodes* codes_;
  PageBytes bytes_;
  PlainDecoder plain_;
  Column entries_;
  std::size_t size_ = 0;
  std::size_t decoded_ = 0;
};

}  // namespace assay
