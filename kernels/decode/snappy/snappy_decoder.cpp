// Elements are a few bytes long, and each must be parsed to find the next, so that chain sets the
// pace. Here a vector pass first parses a whole window: see windows.hpp. The chain is then one load
// and one addition an element.
#include "assay/kernels/decode/snappy/snappy_decoder.hpp"

#include <algorithm>
#include <array>

#include "assay/kernels/decode/snappy/windows.hpp"
#include "assay/kernels/decode/varint.hpp"
#include "assay/kernels/platform/vectorise.hpp"
#include "assay/kernels/support/numbers.hpp"

namespace assay::decode {
namespace {

using snappy::longest_copy;
using snappy::longest_short_literal;
using snappy::window;

// After a window with few pairs, so many are decompressed without looking for any.
constexpr unsigned pause_windows = 32;

struct Element {
  [[nodiscard]] std::size_t offset(const std::uint8_t* tag) const {
    return offset_high + (load_unaligned<std::uint32_t>(tag + 1) & offset_mask);
  }

  std::uint32_t offset_mask = 0;  // of the four bytes after the tag; zero for a literal
  std::uint16_t offset_high = 0;
  std::uint16_t length = 0;  // beyond `longest_copy` if the tag does not say
};

constexpr auto elements = [] {
  std::array<Element, 256> by_tag{};
  for (unsigned tag = 0; tag < by_tag.size(); ++tag) {
    const auto length = static_cast<std::uint16_t>((tag >> 2) + 1);
    const std::array<Element, 4> by_kind{
        {{0, 0, length > longest_short_literal ? std::uint16_t{UINT16_MAX} : length},
         {UINT8_MAX, static_cast<std::uint16_t>(tag >> 5 << 8),
          static_cast<std::uint16_t>((tag >> 2 & 7) + 4)},
         {UINT16_MAX, 0, length},
         {UINT32_MAX, 0, length}}};
    by_tag[tag] = by_kind[tag & 3];
  }
  return by_tag;
}();

template <std::size_t Size>
void move_bytes(std::uint8_t* to, const std::uint8_t* from) {
  using Bytes [[gnu::vector_size(Size)]] = std::uint8_t;
  Bytes bytes;
  std::memcpy(&bytes, from, Size);
  std::memcpy(to, &bytes, Size);
}

// A copy that is longer than its offset repeats a pattern, which doubles with each move.
void repeat_pattern(std::uint8_t* to, std::size_t offset, std::size_t length) {
  constexpr std::size_t step = 16;
  for (const std::uint8_t* const end = to + length; to < end;) {
    move_bytes<step>(to, to - offset);
    to += std::min(offset, step);
    if (offset < step) offset *= 2;
  }
}

// Decompresses an element of any short kind. Returns its stride, or zero if it is long or damaged.
std::size_t move_element(const std::uint8_t* in, std::uint8_t* out, std::size_t written) {
  const Element& element = elements[*in];
  if (element.length > longest_copy) return 0;
  if (element.offset_mask == 0) {
    move_bytes<longest_copy>(out + written, in + 1);
    return element.length + 1;
  }
  const std::size_t offset = element.offset(in);
  if (offset - 1 >= written || *in % 4 == 3) return 0;
  repeat_pattern(out + written, offset, element.length);
  return *in % 4 + 1;
}

void require_sound(bool is_sound) {
  if (!is_sound) throw std::runtime_error("a page's Snappy compression is corrupt");
}

}  // namespace

SnappyDecoder::SnappyDecoder(std::span<const std::uint8_t> compressed, bool holds_words)
    : rest_(compressed), size_(take_varint(rest_)), holds_words_(holds_words) {
  require_sound(size_ / longest_copy <= rest_.size() / 3);
}

std::size_t SnappyDecoder::decompress(std::uint8_t* out, std::size_t wanted) {
  while (written_ < std::min(wanted, size_)) {
    // A window stops before any element that is long, damaged or near the end.
    if (rest_.size() >= window + overrun && elements[rest_[0]].length <= longest_copy) {
      if (!holds_words_) {
        decompress_window(out);
      } else if (pause_ == 0) {
        if (!decompress_pairs(out)) pause_ = pause_windows;
      } else {
        decompress_words(out);
        --pause_;
      }
    }
    if (written_ < size_) decompress_element(out);
  }
  require_sound(written_ < size_ || (written_ == size_ && rest_.empty()));
  return written_;
}

// Literals and copies alternate unpredictably, so both are one fixed-size move, whose source is
// chosen without a branch.
void SnappyDecoder::decompress_window(std::uint8_t* out) {
  platform::vectorise([this, out, in = rest_.data(), size = size_] {
    constexpr std::size_t half = longest_copy / 2;
    const snappy::Elements parsed(in);
    std::size_t at = 0;
    std::size_t written = written_;
    while (at < window && written < size) {
      const std::size_t length = parsed.lengths[at];
      const std::size_t offset = parsed.offsets[at];
      if (length == 0 || offset > written) [[unlikely]] {
        const std::size_t stride = move_element(in + at, out, written);
        if (stride == 0) break;
        written += elements[in[at]].length;
        at += stride;
        continue;
      }
      std::uint8_t* const to = out + written;
      const auto if_literal = -static_cast<std::uintptr_t>(offset == 0);
      const auto* const from = std::bit_cast<const std::uint8_t*>(
          (std::bit_cast<std::uintptr_t>(in + at + 1) & if_literal) |
          (std::bit_cast<std::uintptr_t>(to - offset) & ~if_literal));
      move_bytes<half>(to, from);
      if (length > half) [[unlikely]]
        move_bytes<half>(to + half, from + half);
      written += length;
      at += parsed.strides[at];
    }
    written_ = written;
    rest_ = rest_.subspan(at);
  });
}

// The chain steps a pair at a time, and each number is put together in a register. Returns whether
// nearly all the window was pairs.
bool SnappyDecoder::decompress_pairs(std::uint8_t* out) {
  constexpr std::size_t most_strays = 16;
  static constexpr std::array<Word, snappy::Pairs::longest_literal + 2> literal_masks{
      0, 0, low_bits(8), low_bits(16), low_bits(24), low_bits(32)};
  std::size_t strays = 0;
  platform::vectorise([this, &strays, out, in = rest_.data(), size = size_] {
    const snappy::Pairs pairs(in);
    std::size_t at = 0;
    std::size_t written = written_;
    while (at < window && written < size) {
      const std::size_t head = pairs.heads[at];
      const std::size_t offset = pairs.offsets[at + head];
      if (pairs.strides[at] == 0 || offset < sizeof(Word) || offset > written) [[unlikely]] {
        const std::size_t stride = move_element(in + at, out, written);
        if (stride == 0) break;
        written += elements[in[at]].length;
        at += stride;
        if (++strays > most_strays) break;
        continue;
      }
      const Word low = literal_masks[head];
      store_unaligned(out + written, (load_unaligned<Word>(in + at + 1) & low) |
                                         (load_unaligned<Word>(out + written - offset) & ~low));
      written += sizeof(Word);
      at += pairs.strides[at];
    }
    written_ = written;
    rest_ = rest_.subspan(at);
  });
  return strays <= most_strays;
}

// Other numbers of eight bytes are regular enough for branches: a few new bytes, and then a copy of
// the high ones or a run of the last number. A load that spans several recent stores must wait for
// them all, so these read just the bytes that they need.
void SnappyDecoder::decompress_words(std::uint8_t* out) {
  const std::uint8_t* in = rest_.data();
  const std::size_t size = size_;
  std::size_t written = written_;
  for (const std::uint8_t* const end = in + window; in < end && written < size;) {
    std::size_t tag = *in;
    if (tag % 4 == 0) {
      const std::size_t length = tag / 4 + 1;
      move_bytes<sizeof(Word)>(out + written, in + 1);
      if (length > sizeof(Word)) [[unlikely]] {
        if (length > longest_short_literal) break;
        move_bytes<longest_copy>(out + written, in + 1);
      }
      in += length + 1;
      written += length;
      tag = *in;
    }
    const Element& copy = elements[tag];
    const std::size_t offset = copy.offset(in);
    const std::size_t length = copy.length;
    if (offset - 1 >= written || tag % 4 == 3) [[unlikely]]
      break;
    std::uint8_t* const to = out + written;
    if (length >= 4 && length <= std::min(offset, sizeof(Word))) {
      const Word high = load_unaligned<std::uint32_t>(to - offset + length - 4);
      store_unaligned(to, load_unaligned<std::uint32_t>(to - offset) | high << 8 * (length - 4));
    } else if (offset == sizeof(Word)) {
      const auto last = load_unaligned<Word>(to - offset);
      for (std::size_t i = 0; i < longest_copy; i += sizeof(Word)) store_unaligned(to + i, last);
    } else {
      repeat_pattern(to, offset, length);
    }
    written += length;
    in += tag % 4 + 1;
  }
  written_ = written;
  rest_ = rest_.subspan(static_cast<std::size_t>(in - rest_.data()));
}

void SnappyDecoder::decompress_element(std::uint8_t* out) {
  const std::uint32_t tag = take_number(rest_, 1);
  const Element& element = elements[tag];
  Word length = element.length;
  if (element.offset_mask == 0) {
    if (length > longest_copy)
      length = Word{take_number(rest_, (tag >> 2) + 1 - longest_short_literal)} + 1;
    require_sound(length <= rest_.size() && length <= size_ - written_);
    std::copy_n(rest_.data(), length, out + written_);
    rest_ = rest_.subspan(static_cast<std::size_t>(length));
  } else {
    const std::size_t offset =
        element.offset_high + take_number(rest_, std::bit_width(element.offset_mask) / 8);
    require_sound(offset != 0 && offset <= written_);
    repeat_pattern(out + written_, offset, element.length);
  }
  written_ += static_cast<std::size_t>(length);
}

}  // namespace assay::decode
