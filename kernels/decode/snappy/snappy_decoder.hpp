// Decompresses Snappy, the usual codec of Parquet's pages, no further than it is asked to. After
// its size as a varint, a page is a list of elements. The low two bits of each one's tag give its
// kind:
//
//   0   | tag | bytes |       a literal: so many bytes, as they are
//   1   | tag | offset |      a copy of earlier output, from an offset of 11 bits,
//   2   | tag | offset |      of 16 bits,
//   3   | tag | offset |      or of 32 bits
//
// The format is Google's: see format_description.txt in its library.
#pragma once

#include <cstdint>
#include <span>

namespace assay::decode {

// Reads nothing outside its bytes, whatever they hold. Damage throws a std::runtime_error.
class SnappyDecoder {
 public:
  // The output needs so many spare bytes after its end.
  static constexpr std::size_t overrun = 128;

  // `holds_words` is a hint that the output is numbers of eight bytes.
  explicit SnappyDecoder(std::span<const std::uint8_t> compressed, bool holds_words = false);

  [[nodiscard]] std::size_t size() const { return size_; }

  // Goes on until at least `wanted` bytes are written, or all. Returns how many are. `out` is the
  // same in every call.
  std::size_t decompress(std::uint8_t* out, std::size_t wanted);

 private:
  void decompress_window(std::uint8_t* out);
  bool decompress_pairs(std::uint8_t* out);
  void decompress_words(std::uint8_t* out);
  void decompress_element(std::uint8_t* out);

  std::span<const std::uint8_t> rest_;
  std::size_t size_;
  bool holds_words_;
  std::size_t written_ = 0;
  unsigned pause_ = 0;  // the windows until pairs are looked for again
};

}  // namespace assay::decode
